import { existsSync, readFileSync } from "node:fs";
import { parseEnv } from "node:util";
import { decodeText } from "../protocol/text-file.ts";

/** A comment, or a variable. A value in quotes may span lines. */
const ENTRY = /^#.*|^(export )?[\w.-]+ *= *("[^"]*"|'[^']*'|`[^`]*`)?.*/gm;

/**
 * Adds the variables of `.env` in the working directory to the environment, where they are unset.
 * `process.loadEnvFile` would silently skip a variable after a byte order mark or a stray line.
 */
export function loadEnvFile(): void {
  if (!existsSync(".env")) return;
  for (const [name, value] of Object.entries(readEnv(readFileSync(".env")))) {
    process.env[name] ??= value;
  }
}

/** The variables in a `.env` file. Throws on a line that is none. */
export function readEnv(bytes: Uint8Array): Record<string, string> {
  const lines = decodeText(bytes, ".env").split(/\r\n?|\n/);
  const text = lines.map((line) => line.trim()).join("\n");
  // Node would skip any other line, or take it for the start of the next name.
  if (text.replace(ENTRY, "").trim() === "") return parseEnv(`${text}\n`) as Record<string, string>;
  throw new Error(".env has a line that is not NAME=value or a # comment.");
}
