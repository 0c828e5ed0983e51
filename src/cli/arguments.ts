import { InvalidArgumentError, Option } from "commander";

/** Thrown when a command is used wrongly. It exits with 2, where other failures exit with 1. */
export class UsageError extends Error {}

/** Reads an option that is a whole number. */
export const wholeNumber =
  (min = 1, max = Number.MAX_SAFE_INTEGER) =>
  (text: string): number => {
    if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    const range = max < Number.MAX_SAFE_INTEGER ? `to ${max}` : "up";
    throw new InvalidArgumentError(`It must be a whole number from ${min} ${range}.`);
  };

/** Reads an option that is a number above 0. */
export function positive(text: string): number {
  if (Number.isFinite(Number(text)) && Number(text) > 0) return Number(text);
  throw new InvalidArgumentError("It must be a number above 0.");
}

/** Reads an option that is a number in a range. */
export const between =
  (min: number, max: number) =>
  (text: string): number => {
    if (text.trim() && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`It must be a number from ${min} to ${max}.`);
  };

/** Reads an option that is a JSON object. */
export function jsonObject(text: string): Record<string, unknown> {
  try {
    const value = JSON.parse(text);
    if (value?.constructor === Object) return value;
  } catch {
    // Text that is not JSON gets the same message, below.
  }
  throw new InvalidArgumentError(`It must be a JSON object, such as '{"rounds":3}'.`);
}

/** Joins the lines of each paragraph of a help text, which commander then wraps to the terminal. */
export const prose = (text: string): string =>
  text
    .split("\n\n")
    .map((paragraph) => paragraph.trim().replace(/\s+/g, " "))
    .join("\n\n");

/** `--games`, which every command that needs games takes. Give its value to `loadRooms`. */
export const gamesOption = () =>
  new Option(
    "-g, --games <path>",
    "a file of games, or a folder with a rooms/index.ts, index.ts or room.ts (default: " +
      "./rooms/index.ts, or else the bundled games)",
  );

/** Quotes a word for a POSIX shell, if it needs quoting. */
export const shellQuote = (word: string): string =>
  /^[\w./:=@,-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
