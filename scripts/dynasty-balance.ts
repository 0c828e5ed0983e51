// Measures how often each of Dynasty's clans wins between bots, and records it for the tests.
// Usage: npx tsx scripts/dynasty-balance.ts
import { writeFileSync } from "node:fs";
import { botGame, RECORD } from "./dynasty/balance.ts";

const GAMES = 1000;
/** The tests play this many of the games again, to see that the record is of today's game. */
const SAMPLE = 4;

const wins = { Reed: {}, Ember: {} } as Record<"Reed" | "Ember", Record<string, number>>;
const checksums: number[] = [];
for (let seed = 0; seed < GAMES; seed++) {
  const { hostClan, winner, checksum } = await botGame(seed);
  wins[hostClan][winner] = (wins[hostClan][winner] ?? 0) + 1;
  if (seed < SAMPLE) checksums.push(checksum);
  if ((seed + 1) % 100 === 0) console.log(`${seed + 1} games, by host: ${JSON.stringify(wins)}`);
}
writeFileSync(
  RECORD,
  `${JSON.stringify({ games: GAMES, winsByHost: wins, checksums }, null, 2)}\n`,
);
