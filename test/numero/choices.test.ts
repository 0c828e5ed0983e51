import fc from "fast-check";
import { expect, test } from "vitest";
import { applyWild, isWild, numberOf, pack } from "../../schema/numero/cards.ts";
import { pileOf } from "../../schema/numero/centre.ts";
import { canTake, choices } from "../../schema/numero/choices.ts";
import { draftAfter, emptyDraft, groupsOf } from "../../schema/numero/draft.ts";
import { follow, listPicks, say, situation } from "./table.ts";

test.each([
  [
    "a take is of whole groups",
    "10",
    "10 6 4 7",
    "open",
    "take 10",
    "pile 0, pile 1, pile 2, cancel",
  ],
  ["an open group must be closed", "10", "10 6 4 7", "open", "take 10, pile 1", "pile 2, cancel"],
  [
    "more groups are optional",
    "10",
    "10 6 4",
    "open",
    "take 10, pile 0",
    "pile 1, pile 2, finish, cancel",
  ],
  ["a pile is not used twice", "10", "5 7", "open", "", "discard 10"],
  ["a build is not split", "6", "6+4", "open", "", "discard 6"],
  ["a build needs its answer", "3 9", "6 5", "open", "build 3", "pile 0, cancel"],
  ["a card is not its own answer", "4 4", "9", "open", "", "discard 4, discard 4"],
  [
    "a build may stop at either answer",
    "1 5 7",
    "4 2",
    "open",
    "build 1, pile 0",
    "pile 1, finish, cancel",
  ],
  [
    "builds can be added together",
    "1 13",
    "2+3 3+4",
    "open",
    "build 1, pile 0, pile 1",
    "finish, cancel",
  ],
  ["a wild card may precede a discard", "−2 1", "10 2", "open", "", "wild −2 0, discard 1"],
  ["a last play's wild card must lead to a take", "−2 8", "10 13", "last", "", "wild −2 0, pass"],
  ["a last play may be passed", "8", "8", "last", "", "take 8, pass"],
  ["wild cards work in one order only", "−2 ÷3 3", "11", "last", "", "wild −2 0, pass"],
  ["a value may rise before it falls", "×5 ÷4 15", "12", "last", "wild ×5 0", "wild ÷4 0, cancel"],
  ["33 is not 1", "×3 1", "11", "open", "wild ×3 0", "discard 1, cancel"],
  ["a hand of wild cards goes whole", "−2 ×3", "10", "open", "", "discardHand"],
  ["but not as a last play", "−2 ×3", "10", "last", "", "pass"],
  ["the arena leaves the centre's wild cards be", "8", "10 −2", "open", "", "discard 8"],
  ["the solitaire uses them", "8", "10 −2", "solitaire", "", "wild −2 0"],
  ["a solitaire with no take is stuck", "7 ×2", "10 −2", "solitaire", "", ""],
])("%s", (_, hand, centre, mode, picks, expected) => {
  const at = situation(hand, centre, mode);
  expect(
    listPicks(choices(at, follow(at, picks)))
      .map(say)
      .join(", "),
  ).toBe(expected);
});

test("a draft reads as sums, and cancelling forgets it", () => {
  const at = situation("−2 10", "12 6 4 3 7");
  const draft = follow(at, "wild −2 0, take 10, pile 1, pile 2, pile 0, pile 4");
  const sums = groupsOf(at.centre, draft).map((group) => group.map((pile) => pile.value));
  expect(sums).toEqual([[6, 4], [10], [7]]);
  expect(follow(at, "wild −2 0, take 10, pile 1, cancel")).toEqual(emptyDraft());
  expect(at).toEqual(situation("−2 10", "12 6 4 3 7"));
});

test("thirty cards in the centre give one pick for each", () => {
  const centre = "1 2 3 4 5 6 7 8 9 10 ".repeat(3);
  const at = situation("15 −2 ×2 ÷2 x²", centre, "last");
  expect(choices(at, emptyDraft()).wild.map(({ piles }) => piles.length)).toEqual([24, 30, 15, 30]);
  expect(choices(at, follow(at, "take 15")).pile).toHaveLength(30);
});

/** Every whole legal turn as its run of picks, found by trying everything with no look-ahead. */
function everyTurn({ hand, centre, mode }) {
  const turns = [];
  const numbers = hand.filter((card) => !isWild(card));
  const finish = { name: "finish" };

  function addPiles(picks, values, used, isWhole) {
    if (used.length > 0 && isWhole(used.map((pile) => values[pile])))
      turns.push([...picks, finish]);
    values.forEach((value, pile) => {
      if (value === 0 || used.includes(pile)) return;
      addPiles([...picks, { name: "pile", pile }], values, [...used, pile], isWhole);
    });
  }

  function addWilds(picks, values, wilds) {
    for (const card of numbers) {
      const number = numberOf(card);
      const closes = (run) => run.reduce((sum, v) => (sum + v === number ? 0 : sum + v), 0) === 0;
      addPiles([...picks, { name: "take", card }], values, [], closes);
      if (mode !== "open") continue;
      const held = (run) => numbers.map(numberOf).includes(run.reduce((a, b) => a + b, number));
      addPiles([...picks, { name: "build", card }], values, [], held);
      turns.push([...picks, { name: "discard", card }]);
    }
    for (const card of wilds) {
      values.forEach((value, pile) => {
        const changed = applyWild(card, value);
        if (!changed) return;
        const left = wilds.filter((wild) => wild !== card);
        addWilds([...picks, { name: "wild", card, pile }], values.with(pile, changed), left);
      });
    }
  }

  const usable = mode === "solitaire" ? [...hand, ...centre.flatMap((pile) => pile.cards)] : hand;
  addWilds(
    [],
    centre.map((pile) => pile.value),
    usable.filter(isWild),
  );
  if (mode === "last") turns.push([{ name: "pass" }]);
  if (mode === "open" && numbers.length === 0) turns.push([{ name: "discardHand" }]);
  return turns;
}

/** Every run of offered picks. One that cannot be completed is listed as far as it goes. */
function everyRun(at, draft = emptyDraft(), picks = []) {
  const next = listPicks(choices(at, draft)).filter((pick) => pick.name !== "cancel");
  if (next.length === 0) return picks.length > 0 ? [picks] : [];
  return next.flatMap((pick) =>
    ["wild", "take", "build", "pile"].includes(pick.name)
      ? everyRun(at, draftAfter(draft, pick), [...picks, pick])
      : [[...picks, pick]],
  );
}

test("the offered picks make exactly the turns that a brute-force search finds", () => {
  const low = pack(1).filter((card) => numberOf(card) <= 5);
  const card = fc.oneof(
    ...[low, pack(1), pack(4).filter(isWild)].map((of) => fc.constantFrom(...of)),
  );
  const cards = fc.uniqueArray(card, { minLength: 5, maxLength: 7 });
  const mode = fc.constantFrom("open", "last", "solitaire");
  const asText = (turns) => turns.map((turn) => JSON.stringify(turn)).sort();
  const seen = new Set();

  fc.assert(
    fc.property(cards, fc.integer({ min: 2, max: 4 }), mode, (cards, piles, mode) => {
      const at = { hand: cards.slice(piles), centre: cards.slice(0, piles).map(pileOf), mode };
      const turns = everyTurn(at);
      expect(asText(everyRun(at))).toEqual(asText(turns));

      const takes = turns.filter((turn) => turn.some((pick) => pick.name === "take"));
      expect(canTake(at)).toBe(takes.length > 0);
      const wildsNeeded = takes.map((turn) => turn.findIndex((pick) => pick.name === "take"));
      seen.add(Math.min(...wildsNeeded));
    }),
    { seed: 6, numRuns: 4000, unbiased: true },
  );
  expect([...seen]).toEqual(expect.arrayContaining([0, 1, 2, 3, Infinity]));
});
