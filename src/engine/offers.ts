import type { Fields } from "../state/plain.ts";
import type { Chance } from "./chance.ts";
import { quote, type Refusal, refuse } from "./refusal.ts";

/** A move's argument is one of these, or a list of them. */
export type Value = number | string | boolean;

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

/** The values that are allowed for one argument of an offer. */
export type Choice = One | Some | Int;

/** The choices that fit a move's declared arguments. */
export type Choices<Args> = {
  [Name in keyof Args]: [Args[Name]] extends [readonly (infer Item)[]]
    ? Some<Item>
    : number extends Args[Name]
      ? One<Args[Name]> | Int
      : One<Args[Name]>;
};

/** A move that may be made. Every way to fill it in is legal. */
export interface Offer {
  name: string;
  args: Record<string, Choice>;
}

/** A move or an action, with a value for each of its arguments. */
export interface Move {
  name: string;
  args: Record<string, Value | Value[]>;
}

/**
 * What `offers` returns for one move: a choice for each argument, or a list of such sets. `true`
 * offers a move that has no arguments, and `false` offers nothing.
 */
export type Offered<Args> =
  (keyof Args extends never ? true : Choices<Args> | Choices<Args>[]) | false | undefined;

const distinct = <T>(values: Iterable<T>): T[] => [...new Set(values)];

/** Offers one of these values. With none, the move is not offered. */
export function one<const T extends Value>(values: Iterable<T>): One<T> {
  return { kind: "one", of: distinct(values) };
}

/** Offers an ordered list of distinct values from these: by default, any number of them. */
export function some<const T extends Value>(
  values: Iterable<T>,
  { min = 0, max = Number.POSITIVE_INFINITY } = {},
): Some<T> {
  const of = distinct(values);
  return { kind: "some", of, min, max: Math.min(max, of.length) };
}

/** Offers a whole number in a range. If `min` is above `max`, the move is not offered. */
export function int(min: number, max: number): Int {
  if (!Number.isSafeInteger(min) || !Number.isSafeInteger(max)) {
    throw new RangeError(`int() needs whole numbers, not ${min} and ${max}`);
  }
  return { kind: "int", min, max };
}

/** A list's indexes, or those whose item passes a test. Offer these in place of secret cards. */
export function positions<T>(items: readonly T[], where?: (item: T) => boolean): number[] {
  const found: number[] = [];
  items.forEach((item, position) => {
    if (!where || where(item)) found.push(position);
  });
  return found;
}

const canBeFilled = (choice: Choice) =>
  choice.kind === "one" ? choice.of.length > 0 : choice.min <= choice.max;

/** Flattens what the rules offered into a list, and drops offers that cannot be filled in. */
export function listOffers(offered: Fields): Offer[] {
  const offers: Offer[] = [];
  for (const name in offered) {
    const forms = offered[name];
    if (!forms) continue;
    for (const form of Array.isArray(forms) ? forms : [forms]) {
      const args: Offer["args"] = form === true ? {} : form;
      if (Object.values(args).every(canBeFilled)) offers.push({ name, args });
    }
  }
  return offers;
}

function fits(choice: Choice, value: unknown): boolean {
  if (choice.kind === "one") return choice.of.includes(value as Value);
  const within = (size: number) => size >= choice.min && size <= choice.max;
  if (choice.kind === "int") return Number.isInteger(value) && within(value as number);
  if (!Array.isArray(value) || !within(value.length)) return false;
  return [...value].every((item, at) => choice.of.includes(item) && value.indexOf(item) === at);
}

function expected(choice: Choice): string {
  if (choice.kind === "int") return `a whole number from ${choice.min} to ${choice.max}`;
  const values =
    choice.of.slice(0, 12).map(quote).join(", ") + (choice.of.length > 12 ? ", …" : "");
  if (choice.kind === "one") return `one of ${values}`;
  return `a list of ${choice.min} to ${choice.max} different values out of [${values}]`;
}

function problemWith(offer: Offer, args: Fields): string | undefined {
  for (const [name, choice] of Object.entries(offer.args)) {
    if (!fits(choice, args[name])) return `"${name}" must be ${expected(choice)}.`;
  }
  const extra = Object.keys(args).find((name) => !Object.hasOwn(offer.args, name));
  return extra === undefined ? undefined : `"${offer.name}" takes no ${quote(extra)}.`;
}

const MAX_PROBLEMS_LISTED = 3;

function explainMismatch(named: readonly Offer[], args: Fields): string {
  const problems = distinct(named.map((offer) => problemWith(offer, args) as string));
  if (problems.length <= MAX_PROBLEMS_LISTED) return problems.join(" Or else ");
  return `These arguments fit none of the ${named.length} offers of ${quote(named[0]?.name)}.`;
}

/** Checks a client's move against a seat's offers. Returns a clean copy of it, or a refusal. */
export function validateMove(
  offers: readonly Offer[],
  name: unknown,
  given: unknown,
): Move | Refusal {
  const named = offers.filter((offer) => offer.name === name);
  if (named.length === 0) {
    const open = distinct(offers.map((offer) => offer.name)).join(", ") || "nothing";
    return refuse("unknown-move", `${quote(name)} is not on offer. On offer: ${open}.`);
  }
  const args = (given ?? {}) as Move["args"];
  if (Object.getPrototypeOf(args) !== Object.prototype) {
    return refuse("bad-args", `"args" must be an object, not ${quote(args)}.`);
  }
  const offer = named.find((candidate) => problemWith(candidate, args) === undefined);
  if (!offer) return refuse("bad-args", explainMismatch(named, args));
  // JSON stores -0 as 0, so the rules must get 0 now too, or a replay could differ.
  const clean = (value: Value) => (value === 0 ? 0 : value);
  const move: Move = { name: offer.name, args: {} };
  for (const key in offer.args) {
    const value = args[key] as Value | Value[];
    move.args[key] = Array.isArray(value) ? value.map(clean) : clean(value);
  }
  return move;
}

/** Picks an offer and fills it in, all at random. */
export function randomMove(offers: readonly Offer[], chance: Chance): Move {
  const between = (min: number, max: number) => min + chance.int(Math.min(max - min + 1, 2 ** 32));
  const offer = chance.pick(offers);
  const move: Move = { name: offer.name, args: {} };
  for (const [name, choice] of Object.entries(offer.args)) {
    if (choice.kind === "one") move.args[name] = chance.pick(choice.of);
    else if (choice.kind === "int") move.args[name] = between(choice.min, choice.max);
    else move.args[name] = chance.shuffle(choice.of).slice(0, between(choice.min, choice.max));
  }
  return move;
}
