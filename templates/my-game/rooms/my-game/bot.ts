import type { Bot } from "facedown";
import type { gameSpec } from "../../schema/my-game.ts";

/** Plays one of its two highest cards. It gets its own seat's view, so it cannot cheat. */
export const bot: Bot<typeof gameSpec> = ({ view, seat }, chance) => {
  const hand = view.seats[seat]?.hand ?? [];
  return { name: "play", args: { card: chance.pick(hand.slice(-2)) } };
};
