import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { decodeText } from "facedown";
import { type Level, readLevel } from "./level-file.ts";

/** Reads the level in a file. */
export function loadLevel(path: string): Level {
  return readLevel(path, decodeText(readFileSync(path), path).normalize());
}

const folder = fileURLToPath(new URL("./levels/", import.meta.url));

/** The levels, in the order of their files' names. They are read once, so the rules do no I/O. */
export const LEVELS: readonly Level[] = readdirSync(folder)
  .filter((name) => /^[^.].*\.txt$/i.test(name))
  .sort()
  .map((name) => loadLevel(join(folder, name)));

/** The level with a title. */
export function levelCalled(title: string): Level {
  const level = LEVELS.find((level) => level.title === title);
  if (!level) throw new Error(`No level file has the title "${title}"`);
  return level;
}
