import { because } from "../engine/causes.ts";
import { UNPRINTABLE } from "../engine/choices.ts";
import { type Refusal, refuse } from "../engine/refusal.ts";
import { type Limits, pastLimit } from "../process/limits.ts";

/** One line of a user's text, which every page, log and export can then hold as it is. */
export const asLine = (text: string): string =>
  text.toWellFormed().replace(UNPRINTABLE, " ").trim();

/** Checks a name or a chat message, and gives it as one line. */
export function readLine(
  given: unknown,
  field: string,
  limit: "nameLength" | "chatLength",
  limits: Limits,
  mayBeEmpty = false,
): string | Refusal {
  if (typeof given !== "string") return refuse("bad-args", `${field}: must be text.`);
  const line = asLine(given);
  if (line === "" && !mayBeEmpty) return because("empty-text", { field });
  return [...line].length <= limits[limit] ? line : pastLimit(limits, limit, `${field}: too long`);
}
