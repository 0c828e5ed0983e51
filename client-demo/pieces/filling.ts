// Filling in several offers of one name as if they were one.
import type { Choice, Move, Offer } from "facedown";

/** An argument, filled in. */
export type Filled = Move["args"][string];
/** A move's arguments, as far as they have been filled in. */
export type Draft = Record<string, Filled | undefined>;

/** What a choice's `min` and `max` bound: a number itself, a length, or a total. */
export function sizeOf(value: Filled | undefined): number {
  if (typeof value === "string" || Array.isArray(value)) return [...value].length;
  if (typeof value !== "object") return Number(value);
  return Object.values(value).reduce((sum, count) => sum + count, 0);
}

/** Whether a value uses only what a choice has, though it may be too short as yet. */
function isWithin(choice: Choice, value: Filled | undefined): boolean {
  if (value === undefined || choice.kind === "int" || choice.kind === "text") return true;
  if (choice.kind === "one") return choice.of.some((option) => option === value);
  if (sizeOf(value) > choice.max) return false;
  if (choice.kind === "some") return [value].flat().every((it) => choice.of.includes(it as never));
  return Object.entries(value).every(([name, count]) => count <= (choice.of[name] ?? 0));
}

function isFilled(choice: Choice, value: Filled | undefined): boolean {
  if (choice.kind === "one") return value !== undefined;
  const size = sizeOf(value);
  return Number.isInteger(size) && size >= choice.min && size <= choice.max;
}

const fitting = (offers: Offer[], draft: Draft) =>
  offers.filter(({ args }) => Object.entries(args).every(([arg, it]) => isWithin(it, draft[arg])));

/** Whether a draft can still be completed as one of some offers. */
export const couldFit = (offers: Offer[], draft: Draft): boolean =>
  fitting(offers, draft).length > 0;

/** Whether a draft fills in one of some offers. The server has the last word. */
export const isComplete = (offers: Offer[], draft: Draft): boolean =>
  fitting(offers, draft).some(({ args }) =>
    Object.entries(args).every(([arg, choice]) => isFilled(choice, draft[arg])),
  );

/** All that an offer has apart from the things to choose among. */
function outlineOf({ name, args }: Offer): string {
  const outline = (choice: Choice) =>
    "of" in choice ? [choice.kind, "min" in choice && choice.min] : choice;
  return JSON.stringify([name, Object.entries(args).map(([arg, it]) => [arg, outline(it)])]);
}

/** Offers in groups that differ only in the things to choose among, as those from `apart` do. */
export function grouped(offers: Offer[]): Offer[][] {
  const groups = new Map<string, Offer[]>();
  for (const offer of offers) {
    groups.set(outlineOf(offer), [...(groups.get(outlineOf(offer)) ?? []), offer]);
  }
  return [...groups.values()];
}

function either(one: Choice, other: Choice): Choice {
  if (one.kind === "counts" && other.kind === "counts") {
    const names = [...new Set([...Object.keys(one.of), ...Object.keys(other.of)])].sort();
    const most = (name: string) => [name, Math.max(one.of[name] ?? 0, other.of[name] ?? 0)];
    return { ...one, of: Object.fromEntries(names.map(most)), max: Math.max(one.max, other.max) };
  }
  if (one.kind === "some" && other.kind === "some") {
    return {
      ...one,
      of: [...new Set([...one.of, ...other.of])],
      max: Math.max(one.max, other.max),
    };
  }
  const lists = one.kind === "one" && other.kind === "one";
  return lists ? { ...one, of: [...new Set([...one.of, ...other.of])] } : one;
}

/** For each argument of a group, everything that any of its offers allows. */
export const choicesOf = (group: Offer[]): [arg: string, Choice][] =>
  Object.keys(group[0]?.args ?? {}).map((arg) => [
    arg,
    group.map(({ args }) => args[arg] as Choice).reduce(either),
  ]);
