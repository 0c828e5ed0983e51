import { int, isRefusal, one, positions, seededChance, some } from "facedown";
import fc from "fast-check";
import { expect, test } from "vitest";
import { listOffers, randomMove, validateMove } from "../../src/engine/offers.ts";

const offers = listOffers({
  fold: true,
  raise: { to: int(0, 10) },
  swap: { cards: some([0, 1, 2], { min: 1, max: 2 }) },
  play: [
    { card: one(["a"]), at: one([1]) },
    { card: one(["b"]), at: one([2]) },
  ],
});

test("an offer that nobody could fill in is left out", () => {
  const none = { a: false, b: { x: one([]) }, c: { x: int(2, 1) }, e: [], f: undefined };
  expect(listOffers({ ...none, d: { x: some([1], { min: 2 }) } })).toEqual([]);
});

test("choices hold each value once, and only whole ranges", () => {
  expect(some([1, 1, 2])).toEqual({ kind: "some", of: [1, 2], min: 0, max: 2 });
  expect(positions(["a", "b", "a"], (item) => item === "a")).toEqual([0, 2]);
  expect(() => int(0, 1.5)).toThrow(/whole numbers/);
});

test.each([
  ["fold", undefined, {}],
  ["fold", null, {}],
  ["raise", { to: 10 }, { to: 10 }],
  ["raise", { to: -0 }, { to: 0 }],
  ["swap", { cards: [2, 0] }, { cards: [2, 0] }],
  ["play", { at: 2, card: "b" }, { card: "b", at: 2 }],
])("%s %j fills in an offer", (name, given, args) => {
  expect(validateMove(offers, name, given)).toEqual({ name, args });
});

test.each([
  ["check", {}, "unknown-move", /"check" is not on offer. On offer: fold, raise, swap, play/],
  ["constructor", {}, "unknown-move", /not on offer/],
  [["fold"], {}, "unknown-move", /a list is not on offer/],
  ["x".repeat(999), {}, "unknown-move", /^"x{40}…" is not/],
  ["fold", [1], "bad-args", /must be an object, not a list/],
  ["fold", "", "bad-args", /must be an object/],
  ["fold", { to: 1 }, "bad-args", /takes no "to"/],
  ["fold", JSON.parse('{"__proto__":1}'), "bad-args", /takes no "__proto__"/],
  ["raise", Object.create({ to: 1 }), "bad-args", /must be an object/],
  ...[undefined, 11, -1, 1.5, "1", Number.NaN, [1], true, 1n].map((to) => [
    "raise",
    { to },
    "bad-args",
    /"to" must be a whole number from 0 to 10/,
  ]),
  ...[[], [0, 0], [0, -0], [3], [0, 1, 2], ["0"], Array(1), 0, { length: 1 }].map((cards) => [
    "swap",
    { cards },
    "bad-args",
    /"cards" must be a list of 1 to 2 different values/,
  ]),
  ["play", { card: "a", at: 2 }, "bad-args", /one of 1. Or else "card" must be one of "b"/],
])("junk %# is refused with a sentence", (name, given, code, message) => {
  expect(validateMove(offers, name, given)).toMatchObject({
    code,
    message: expect.stringMatching(message),
  });
});

test("whatever is sent, the answer is a refusal or a move that can be stored", () => {
  const anything = fc.anything({ withBigInt: true, withDate: true, withNullPrototype: true });
  const given = fc.oneof(anything, fc.dictionary(fc.constantFrom("to", "cards"), anything));
  const name = fc.oneof(anything, fc.constantFrom("fold", "raise", "swap", "play"));
  const check = (name, given) => {
    const answer = validateMove(offers, name, given);
    expect(JSON.parse(JSON.stringify(answer))).toEqual(answer);
  };
  fc.assert(fc.property(name, given, check), { seed: 1, numRuns: 300 });
});

test("random moves are legal, and reach every way to fill in the offers", () => {
  const chance = seededChance(1);
  const moves = Array.from({ length: 1000 }, () => randomMove(offers, chance));
  expect(moves.filter(({ name, args }) => isRefusal(validateMove(offers, name, args)))).toEqual([]);
  expect(new Set(moves.map((move) => JSON.stringify(move))).size).toBe(1 + 11 + 9 + 2);
});
