import { isUtf8 } from "node:buffer";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { type Level, readLevel } from "./level-file.ts";

/** Editors on Windows also save UTF-16, which has a byte order mark, and Windows-1252. */
function decode(bytes: Buffer): string {
  const mark = bytes.toString("hex", 0, 2);
  const wide = { fffe: "utf-16le", feff: "utf-16be" }[mark];
  const encoding = wide ?? (isUtf8(bytes) ? "utf-8" : "windows-1252");
  return new TextDecoder(encoding).decode(bytes).normalize();
}

/** Reads the level in a file. */
export function loadLevel(path: string): Level {
  return readLevel(path, decode(readFileSync(path)));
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
