// Plays each game of a file of recorded games through the real game. See docs/games/backgammon.md.
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { linesOf, readGame } from "./backgammon/records.ts";
import { replay } from "./backgammon/replay.ts";

function check(file: string): boolean {
  // npm runs a script from the package's folder, and says in INIT_CWD where it was called.
  const lines = linesOf(readFileSync(resolve(process.env.INIT_CWD ?? ".", file)));
  if (lines.length === 0) console.log(`${file} has no games in it.`);
  let agreed = 0;
  for (const { number, text } of lines) {
    let where = `line ${number}`;
    try {
      const record = readGame(text);
      if (record.id !== undefined) where += ` (${JSON.stringify(record.id)})`;
      replay(record);
      agreed++;
    } catch (error) {
      console.log(`${where}: ${(error as Error).message}`);
    }
  }
  console.log(`${agreed} of ${lines.length} games agree`);
  return agreed > 0 && agreed === lines.length;
}

const [file, ...extra] = process.argv.slice(2);
try {
  if (!file || extra.length > 0) throw new Error("Usage: npm run check:backgammon -- FILE");
  process.exitCode = check(file) ? 0 : 1;
} catch (error) {
  console.error((error as Error).message);
  process.exitCode = 2;
}
