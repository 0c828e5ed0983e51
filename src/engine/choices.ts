import type { Chance } from "./chance.ts";
import { quote } from "./refusal.ts";

/** One of the things that a choice is made among. */
export type Value = number | string | boolean;

/** What a move can give for one argument: a value, a list of them, or a count for each of some names. */
export type Argument = Value | Value[] | Record<string, number>;

/** An argument that must be one of the values in `of`. */
export interface One<T = Value> {
  kind: "one";
  of: T[];
}

/** An argument that must be an ordered list of `min` to `max` distinct values from `of`. */
export interface Some<T = Value> {
  kind: "some";
  of: T[];
  min: number;
  max: number;
}

/** An argument that must be a whole number from `min` to `max`, inclusive. */
export interface Int {
  kind: "int";
  min: number;
  max: number;
}

/** An argument that must be one line of `min` to `max` characters. */
export interface Text {
  kind: "text";
  min: number;
  max: number;
}

/** An argument that gives so many of each thing, up to its number in `of`, and `min` to `max` in all. */
export interface Counts<Name extends string = string> {
  kind: "counts";
  of: { [Key in Name]?: number };
  min: number;
  max: number;
}

/** The values that are allowed for one argument of an offer. */
export type Choice = One | Some | Int | Text | Counts;

/** The choice that fits an argument of some type. */
export type ChoiceFor<Given> = [Given] extends [readonly (infer Item)[]]
  ? Some<Item>
  : [Given] extends [object]
    ? Counts<keyof Given & string>
    : number extends Given
      ? One<Given> | Int
      : string extends Given
        ? One<Given> | Text
        : One<Given>;

/** Control characters, line breaks, and the marks that turn the text around them back to front. */
export const UNPRINTABLE = /[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\u202a-\u202e\u2066-\u2069]+/gu;

const sum = (numbers: number[]) => numbers.reduce((total, each) => total + each, 0);

function assertWhole(call: string, ...numbers: number[]): void {
  if (numbers.every(Number.isSafeInteger)) return;
  throw new RangeError(`${call}() needs whole numbers, not ${numbers.join(" and ")}`);
}

/** Offers one of these values. With none, the move is not offered. */
export function one<const T extends Value>(values: Iterable<T>): One<T> {
  return { kind: "one", of: [...new Set(values)] };
}

/** Offers an ordered list of distinct values from these: by default, any number of them. */
export function some<const T extends Value>(
  values: Iterable<T>,
  { min = 0, max = Number.POSITIVE_INFINITY } = {},
): Some<T> {
  const of = [...new Set(values)];
  return { kind: "some", of, min, max: Math.min(max, of.length) };
}

/** Offers a whole number in a range. If `min` is above `max`, the move is not offered. */
export function int(min: number, max: number): Int {
  assertWhole("int", min, max);
  return { kind: "int", min, max };
}

/**
 * Offers a line of text, of `min` to `max` characters. The handler gets it as it was typed, so it
 * may be all spaces. The random bot writes random letters, and so does a time-out unless the phase
 * has a `timeout`.
 *
 * To turn a text down, emit an event to its seat, call `keepClock()` and leave the turn where it
 * is. The seat is then asked again.
 */
export function text(min: number, max: number): Text {
  assertWhole("text", min, max);
  return { kind: "text", min: Math.max(0, min), max };
}

/**
 * Offers an amount of each thing, up to the numbers given. `min` and `max` limit the total. For
 * `counts({ ore: 3, wool: 1 })`, the rules get an object such as `{ ore: 2 }`, with no zeros in it.
 */
export function counts<Name extends string>(
  available: { readonly [Key in Name]?: number },
  { min = 0, max = Number.POSITIVE_INFINITY } = {},
): Counts<Name> {
  const held = Object.entries<number | undefined>(available).filter(([, count = 0]) => count > 0);
  const numbers = held.map(([, count]) => count as number);
  assertWhole("counts", ...numbers);
  const of = Object.fromEntries(held) as Counts<Name>["of"];
  return { kind: "counts", of, min, max: Math.min(max, sum(numbers)) };
}

/** Whether some argument fits a choice. */
export const canBeFilled = (choice: Choice): boolean =>
  choice.kind === "one" ? choice.of.length > 0 : choice.min <= choice.max;

/** Whether what a client gave fits a choice. */
export function fits(choice: Choice, value: unknown): boolean {
  if (choice.kind === "one") return choice.of.includes(value as Value);
  const within = (size: number) => size >= choice.min && size <= choice.max;
  switch (choice.kind) {
    case "int":
      return Number.isInteger(value) && within(value as number);
    case "text":
      return (
        typeof value === "string" && value.search(UNPRINTABLE) < 0 && within([...value].length)
      );
    case "some":
      if (!Array.isArray(value) || !within(value.length)) return false;
      return [...value].every((item, at) => choice.of.includes(item) && value.indexOf(item) === at);
    case "counts": {
      if (!value || Object.getPrototypeOf(value) !== Object.prototype) return false;
      const most = (name: string) => (Object.hasOwn(choice.of, name) && choice.of[name]) || 0;
      const allowed = ([name, count]: [string, number]) =>
        Number.isInteger(count) && count >= 0 && count <= most(name);
      return Object.entries(value).every(allowed) && within(sum(Object.values(value)));
    }
  }
}

/** An argument in the one form in which it is stored. Counts are sorted by name, and have no zeros. */
export function normalized(value: Argument): Argument {
  // JSON stores -0 as 0, so the rules must get 0 now too, or a replay could differ.
  if (typeof value !== "object" || value === null) return value === 0 ? 0 : value;
  if (Array.isArray(value)) return value.map((item) => (item === 0 ? 0 : item));
  const given = Object.entries(value).filter(([, count]) => count !== 0);
  return Object.fromEntries(given.sort(([name], [other]) => (name < other ? -1 : 1)));
}

/** What a choice allows, in words that follow "must be". */
export function described(choice: Choice): string {
  if (choice.kind === "int") return `a whole number from ${choice.min} to ${choice.max}`;
  if (choice.kind === "text") return `one line of ${choice.min} to ${choice.max} characters`;
  if (choice.kind === "counts") {
    return `counts of ${choice.min} to ${choice.max} in all, out of ${JSON.stringify(choice.of)}`;
  }
  const values =
    choice.of.slice(0, 12).map(quote).join(", ") + (choice.of.length > 12 ? ", …" : "");
  if (choice.kind === "one") return `one of ${values}`;
  return `a list of ${choice.min} to ${choice.max} different values out of [${values}]`;
}

/** Counts that come to a size, drawn at random from those that a choice allows. */
export function countsOfSize({ of }: Counts, size: number, chance: Chance): Record<string, number> {
  const available = chance.shuffle(Object.entries(of) as [string, number][]);
  let [wanted, others] = [size, sum(available.map(([, count]) => count))];
  const drawn = available.map(([name, count]) => {
    others -= count;
    const taken = between(Math.max(0, wanted - others), Math.min(count, wanted), chance);
    wanted -= taken;
    return [name, taken];
  });
  return normalized(Object.fromEntries(drawn)) as Record<string, number>;
}

const between = (min: number, max: number, chance: Chance) =>
  min + chance.int(Math.min(max - min + 1, 2 ** 32));

const LETTERS = [..."abcdefghijklmnopqrstuvwxyz"];
/** A random line is no more than this much longer than it must be. */
const RANDOM_LETTERS = 12;

/** An argument that fits a choice, at random. */
export function randomArgument(choice: Choice, chance: Chance): Argument {
  if (choice.kind === "one") return chance.pick(choice.of);
  const size = (max = choice.max) => between(choice.min, max, chance);
  switch (choice.kind) {
    case "int":
      return size();
    case "some":
      return chance.shuffle(choice.of).slice(0, size());
    case "counts":
      return countsOfSize(choice, size(), chance);
    case "text": {
      const length = size(Math.min(choice.max, choice.min + RANDOM_LETTERS));
      return Array.from({ length }, () => chance.pick(LETTERS)).join("");
    }
  }
}
