import { expect, test } from "vitest";
import { draftLines } from "../../client-demo/numero/working.ts";
import { faceOf, pack } from "../../schema/numero/cards.ts";
import { pileOf } from "../../schema/numero/centre.ts";
import { emptyDraft } from "../../schema/numero/draft.ts";

const card = (label) => pack(4).find((one) => faceOf(one).label === label);
const centre = ["4", "5", "9", "8", "2"].map((label) => pileOf(card(label)));
const written = (draft, whole = false) =>
  draftLines(centre, { ...emptyDraft(), ...draft }, whole).map(({ text }) => text);

test.each([
  ["take", "9", [], false, ["? = 9"]],
  ["take", "9", [2, 0], false, ["9 = 9", "4 + ? = 9"]],
  ["take", "9", [2, 0, 1], true, ["9 = 9", "4 + 5 = 9"]],
  ["build", "3", [0], false, ["3 + 4 + ?"]],
  ["build", "3", [0, 1], true, ["3 + 4 + 5 = 12"]],
])("a %s with %s of piles %j", (play, label, piles, whole, lines) => {
  expect(written({ play, card: card(label), piles }, whole)).toEqual(lines);
});

test.each([
  ["−3 ×2", ["8 − 3 = 5", "5 × 2 = 10"]],
  ["÷2 √", ["8 ÷ 2 = 4", "√4 = 2"]],
  ["∛ x²", ["³√8 = 2", "2² = 4"]],
  ["3/4 1.5", ["3/4 of 8 = 6", "6 × 1.5 = 9"]],
  ["125%", ["125% of 8 = 10"]],
])("the wild cards %s on an 8", (labels, lines) => {
  const wilds = labels.split(" ").map((label) => ({ card: card(label), pile: 3 }));
  expect(written({ wilds })).toEqual(lines);
});
