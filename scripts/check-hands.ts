// Plays each hand of a JSON Lines file through the hold'em game, and says how many agree.

import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { decodeText } from "facedown";
import { replayHand } from "./recorded-hand.ts";

const reasonOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

function readLines(file: string): string[] {
  // npm runs scripts from the package's root, and says in INIT_CWD where it was called.
  const bytes = readFileSync(resolve(process.env.INIT_CWD ?? "", file));
  return decodeText(bytes, file).split(/\r\n|\r|\n/);
}

function check(file: string): boolean {
  let hands = 0;
  let agreed = 0;
  readLines(file).forEach((line, index) => {
    if (line.trim() === "") return;
    hands++;
    let where = `line ${index + 1}`;
    try {
      const hand = JSON.parse(line);
      if (hand?.id !== undefined) where += ` (${JSON.stringify(hand.id)})`;
      replayHand(hand);
      agreed++;
    } catch (error) {
      const unread = error instanceof SyntaxError ? "expected one hand as JSON on each line: " : "";
      console.log(`${where}: ${unread}${reasonOf(error)}`);
    }
  });
  if (hands === 0) console.log(`${file} has no hands`);
  console.log(`${agreed} of ${hands} hands agree`);
  return hands > 0 && agreed === hands;
}

const [file, ...extra] = process.argv.slice(2);
try {
  if (file === undefined || extra.length > 0) throw new Error("Usage: npm run check:hands -- FILE");
  process.exitCode = check(file) ? 0 : 1;
} catch (error) {
  console.error(reasonOf(error));
  process.exitCode = 2;
}
