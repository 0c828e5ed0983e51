import { playMatch } from "facedown";
import { bot } from "../../rooms/dynasty/bot.ts";
import { game } from "../../rooms/dynasty/rules.ts";

/** Where the last measurement is kept. */
export const RECORD = "test/dynasty/balance.json";

/** One game between the bots, Reed against Ember. Reed has the first seat if the seed is even. */
export async function botGame(seed: number) {
  const [hostClan, guestClan] =
    seed % 2 === 0 ? (["Reed", "Ember"] as const) : (["Ember", "Reed"] as const);
  const rules = { hostClan, guestClan };
  const { state, checksum } = await playMatch({
    game,
    seed,
    rules,
    bots: [bot, bot],
    unchecked: true,
  });
  const winner = state.seats.find(({ seat }) => state.winners.includes(seat))?.clan ?? "nobody";
  return { hostClan, winner, checksum };
}
