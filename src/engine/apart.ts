import { type Counts, counts, type One, one, type Some, some, type Value } from "./choices.ts";

type Listed = One | Some | Counts;

/** Each shared value doubles the number of offers. */
const MAX_SHARED = 8;

const valuesOf = (choice: Listed): Value[] =>
  choice.kind === "counts" ? Object.keys(choice.of) : choice.of;

function without(choice: Listed, dropped: readonly Value[]): Listed {
  const kept = (value: Value) => !dropped.includes(value);
  if (choice.kind === "one") return one(choice.of.filter(kept));
  if (choice.kind === "some") return some(choice.of.filter(kept), choice);
  const entries = Object.entries(choice.of).filter(([name]) => kept(name));
  return counts(Object.fromEntries(entries), choice);
}

/**
 * Offers a move in which two arguments have nothing in common, such as a trade that must not be ore
 * for ore. It returns several offers, so that every way to fill one in is still legal. If both
 * arguments are lists or counts, they may allow up to eight of the same values, and more throws.
 */
export function apart<Key extends string, Form extends Record<Key, Listed>>(
  form: Form,
  first: Key,
  second: Key,
): Form[] {
  const [left, right] = [form[first], form[second]];
  if (right.kind === "one" && left.kind !== "one") return apart(form, second, first);
  const split = (own: Listed, other: Listed) => ({ ...form, [first]: own, [second]: other });
  if (left.kind === "one") {
    return left.of.map((value) => split(one([value]), without(right, [value])));
  }
  const shared = valuesOf(left).filter((value) => valuesOf(right).includes(value));
  if (shared.length > MAX_SHARED) {
    throw new RangeError(
      `apart() was given ${shared.length} values that both arguments allow, and takes ${MAX_SHARED}. Ask for them in two moves`,
    );
  }
  return Array.from({ length: 2 ** shared.length }, (_, bits) => {
    const side = (bit: number) => shared.filter((_, at) => ((bits >> at) & 1) === bit);
    return split(without(left, side(0)), without(right, side(1)));
  });
}
