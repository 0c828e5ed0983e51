// Plays bot games of Dynasty, and fails unless every card was played and every ending was seen.
// Usage: npx tsx scripts/dynasty-survey.ts [GAMES]
import { type Bot, playMatch, randomBot } from "facedown";
import { bot } from "../rooms/dynasty/bot.ts";
import { game } from "../rooms/dynasty/rules.ts";
import { standardCards } from "../schema/dynasty/cards.ts";
import type { Dynasty } from "../schema/dynasty.ts";

/** Plays at random but never risks a Legacy search, so that its games run long. */
const wary: Bot<Dynasty> = (sight, chance) =>
  randomBot({ ...sight, offers: sight.offers.filter(({ name }) => name !== "legacy") }, chance);

const PLAYERS = { bot, random: randomBot, wary };
const PAIRINGS = [
  ["bot Reed", "bot Ember", 7],
  ["bot Reed", "bot Reed", 1],
  ["bot Ember", "bot Ember", 1],
  ["bot Reed", "random Ember", 3],
  ["random Reed", "bot Ember", 3],
  ["bot Reed", "wary Ember", 2],
  ["wary Reed", "bot Ember", 2],
  ["wary Reed", "wary Ember", 1],
] as const;

const games = Number(process.argv[2] ?? 2000);
if (!Number.isInteger(games) || games < 1)
  throw new Error("GAMES must be a whole number from 1 up");
const schedule = PAIRINGS.flatMap(([host, guest, share]) =>
  Array.from({ length: share }, () => [host, guest]),
);
const unplayed = new Set(standardCards.cards.keys());
const unseen = new Set(["provinces", "dishonor", "honor", "legacy", "turn-limit"]);
const table: Record<string, Record<string, number>> = {};
let steps = 0;

for (let seed = 0; seed < games; seed++) {
  const pairing = schedule[seed % schedule.length] ?? [];
  const sides = pairing.map((side) => side.split(" ") as [keyof typeof PLAYERS, "Reed" | "Ember"]);
  const { state } = await playMatch({
    game,
    seed,
    unchecked: true,
    rules: { hostClan: sides[0]?.[1], guestClan: sides[1]?.[1] },
    bots: sides.map(([player]) => PLAYERS[player]),
    onStep(match, step) {
      for (const { name } of Object.values(match.state.battlefield)) unplayed.delete(name);
      for (const event of match.events(step, null)) {
        if (event.type === "played") unplayed.delete(event.card);
      }
    },
  });
  const title = pairing.join(" v ");
  const row = table[title] ?? { games: 0, "host won": 0, "guest won": 0 };
  table[title] = row;
  const winner = ["host won", "guest won"][state.winners[0] ?? 2] ?? "drawn";
  for (const column of ["games", winner, state.ending]) row[column] = (row[column] ?? 0) + 1;
  unseen.delete(state.ending);
  steps += state.step;
}

console.table(table);
const { user, system } = process.cpuUsage();
console.log(`${games} games, ${steps} steps, ${((user + system) / 1e6).toFixed(0)} s of CPU`);
console.log(`Cards never played: ${[...unplayed].join(", ") || "none"}`);
console.log(`Endings never seen: ${[...unseen].join(", ") || "none"}`);
if (unplayed.size + unseen.size > 0) process.exitCode = 1;
