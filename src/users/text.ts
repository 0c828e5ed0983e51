import { type Refusal, refuse } from "../engine/refusal.ts";
import { type Limits, pastLimit } from "../process/limits.ts";

/** Control characters, line breaks, and the marks that turn the text around them back to front. */
const UNPRINTABLE = /[\p{Cc}\p{Zl}\p{Zp}\u202a-\u202e\u2066-\u2069]+/gu;

/** One line of a user's text, which every page, log and export can then hold as it is. */
export const asLine = (text: string): string =>
  text.toWellFormed().replace(UNPRINTABLE, " ").trim();

/** Checks a name or a chat message, and gives it as one line. */
export function readLine(
  given: unknown,
  field: string,
  limit: "nameLength" | "chatLength",
  limits: Limits,
): string | Refusal {
  if (typeof given !== "string") return refuse("bad-args", `${field}: must be text.`);
  const line = asLine(given);
  if ([...line].length <= limits[limit]) return line;
  return refuse("bad-args", pastLimit(limits, limit, `${field}: too long`));
}
