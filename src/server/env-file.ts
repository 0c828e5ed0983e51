import { existsSync, readFileSync } from "node:fs";
import { parseEnv } from "node:util";
import { decodeText } from "../protocol/text-file.ts";

/**
 * Adds the variables of `.env` in the working directory to the environment, where they are unset.
 * `process.loadEnvFile` would silently skip a variable after a byte order mark or a stray line.
 */
export function loadEnvFile(): void {
  if (!existsSync(".env")) return;
  const variables = parseEnv(decodeText(readFileSync(".env"), ".env").replace(/\r\n?/g, "\n"));
  for (const [name, value] of Object.entries(variables)) {
    // Node takes a line with no `=` for the start of the next name.
    if (/\s/.test(name)) throw new Error(".env has a line that is not NAME=value or a # comment.");
    process.env[name] ??= value;
  }
}
