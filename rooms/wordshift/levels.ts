import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { decodeText } from "facedown";
import { type Level, readLevel } from "./level-file.ts";

/** Reads the level in a file. */
export function loadLevel(path: string): Level {
  return readLevel(path, decodeText(readFileSync(path), path).normalize());
}

/** Reads a folder's levels, in the order of their files' names. Throws if two share a title. */
export function loadLevels(folder: string): Level[] {
  const names = readdirSync(folder).filter((name) => /^[^.].*\.txt$/i.test(name));
  const files = new Map<string, string>();
  return names.sort().map((name) => {
    const path = join(folder, name);
    const level = loadLevel(path);
    const other = files.get(level.title);
    if (other)
      throw new SyntaxError(`${path}: expected a title of its own, found that of ${other}`);
    files.set(level.title, name);
    return level;
  });
}

/** The levels that ship. They are read once, so the rules do no I/O. */
export const LEVELS: readonly Level[] = loadLevels(
  fileURLToPath(new URL("./levels/", import.meta.url)),
);

/** The level with a title. */
export function levelCalled(title: string): Level {
  const level = LEVELS.find((level) => level.title === title);
  if (!level) throw new Error(`No level file has the title "${title}"`);
  return level;
}
