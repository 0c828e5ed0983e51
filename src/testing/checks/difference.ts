import { relative } from "node:path";
import { fileURLToPath } from "node:url";
import { type Fields, same } from "../../state/plain.ts";

/** The first place where two pieces of plain data differ, and what each has there. */
export interface Difference {
  path: string;
  one: string;
  other: string;
}

const MAX_SHOWN_LENGTH = 80;

/** A value, cut short, for a message. */
export function show(value: unknown): string {
  const text = JSON.stringify(value) ?? "nothing";
  return text.length > MAX_SHOWN_LENGTH ? `${text.slice(0, MAX_SHOWN_LENGTH)}…` : text;
}

/** Whether a value is an object or an array. */
export const isObject = (value: unknown): value is Fields =>
  typeof value === "object" && value !== null;

/** Finds where two pieces of plain data differ, if they do. The path goes on from `path`. */
export function difference(one: unknown, other: unknown, path = ""): Difference | undefined {
  if (same(one, other)) return undefined;
  if (isObject(one) && isObject(other)) {
    for (const key of new Set([...Object.keys(one), ...Object.keys(other)])) {
      const deeper = Array.isArray(one) ? `${path}[${key}]` : path ? `${path}.${key}` : key;
      const found = difference(one[key], other[key], deeper);
      if (found) return found;
    }
  }
  return { path, one: show(one), other: show(other) };
}

/** Plain data as it is after being stored or sent. */
export const throughJson = <T>(value: T): T => JSON.parse(JSON.stringify(value));

const FRAMEWORK = new URL("../../", import.meta.url);
const isOurs = (place: string) =>
  place.includes(FRAMEWORK.href) || place.includes(fileURLToPath(FRAMEWORK));

/** The innermost line of an error's stack that is in the game's own code. */
function gameCall(error: Error): string | undefined {
  const places = error.stack?.split("\n").filter((line) => /^\s+at .*\d\)?$/.test(line)) ?? [];
  // The lines after our outermost call belong to the test that started the check, not to the game.
  return places
    .slice(0, places.findLastIndex(isOurs) + 1 || undefined)
    .find((line) => !isOurs(line) && !/[ (]node:/.test(line));
}

/** The file, line and column in the game's own code that an error was made under. */
export function placeOf(error: Error): string {
  const [, place] = /^\s+at (?:.*? \()?(.+:\d+:\d+)\)?$/.exec(gameCall(error) ?? "") ?? [];
  if (!place) return "(unknown)";
  return relative("", place.startsWith("file:") ? fileURLToPath(place) : place);
}

/** An error's message, with the place in the game's own code that it came from, if there is one. */
export function thrown(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  const call = gameCall(error);
  return call ? `${error.message} (${call.trim()})` : error.message;
}
