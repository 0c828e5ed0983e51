import { apart, counts, int, one, some } from "facedown";
import { expect, test } from "vitest";
import { choicesOf, couldFit, grouped, isComplete } from "../../client-demo/pieces/filling.ts";
import { listOffers } from "../../src/engine/offers.ts";

const NAMES = ["ore", "tea", "wool"];
const SIDE = { min: 1, max: 2 };

test.each([
  [counts({ ore: 2, tea: 1, wool: 1 }, SIDE), { ore: 1 }, { tea: 1 }],
  [some(NAMES, SIDE), ["ore"], ["tea"]],
  [one(NAMES), "ore", "tea"],
])("the offers of `apart` are one form again: %j", (choice, ore, tea) => {
  const offers = listOffers({ swap: apart({ give: choice, get: choice }, "give", "get") });
  expect(grouped(offers)).toEqual([offers]);
  const named = ({ of }) => (Array.isArray(of) ? of.toSorted() : Object.keys(of));
  expect(choicesOf(offers).map(([, each]) => named(each))).toEqual([NAMES, NAMES]);
  expect([couldFit(offers, { give: ore }), isComplete(offers, { give: ore })]).toEqual([
    true,
    false,
  ]);
  expect(couldFit(offers, { give: ore, get: ore })).toBe(false);
  expect(isComplete(offers, { give: ore, get: tea })).toBe(true);
});

test("offers with different ranges stay apart", () => {
  expect(grouped(listOffers({ bid: [{ n: int(1, 2) }, { n: int(5, 9) }] }))).toHaveLength(2);
});
