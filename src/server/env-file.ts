import { existsSync, readFileSync } from "node:fs";
import { parseEnv } from "node:util";
import { decodeText } from "../protocol/text-file.ts";

const END = "FACEDOWN_END_OF_FILE";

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
  // Node takes a line with no `=` for the start of the next name, so the file gets a last name.
  const text = [...lines.map((line) => line.trim()), `${END}=1`].join("\n");
  const { [END]: ended, ...variables } = parseEnv(text) as Record<string, string>;
  if (ended && Object.keys(variables).every((name) => !/\s/.test(name))) return variables;
  throw new Error(".env has a line that is not NAME=value or a # comment.");
}
