import { expect, test } from "vitest";
import { applyWild, faceOf, isWild, pack } from "../../schema/numero/cards.ts";
import { cardSource, labels } from "./table.ts";

test("each level adds its wild cards to the sixty numbers", () => {
  expect([1, 2, 3, 4].map((level) => pack(level).length)).toEqual([60, 64, 72, 89]);
  expect(pack(1).some(isWild)).toBe(false);
  expect(new Set(pack(1).map((card) => JSON.stringify(faceOf(card)))).size).toBe(60);
  expect(labels(pack(3).filter(isWild))).toBe("−2 −3 −4 −5 ×2 ×3 ×4 ×5 ÷2 ÷3 ÷4 ÷5");
});

test("a level or a card that does not exist is named", () => {
  expect(() => pack(5)).toThrow("levels 1 to 4, not 5");
  expect(() => faceOf(89)).toThrow("no card 89");
});

test.each([
  ["−2", 10, 8],
  ["−5", 5, undefined],
  ["−5", 3, undefined],
  ["×5", 15, 75],
  ["÷4", 12, 3],
  ["÷4", 10, undefined],
  ["2/3", 9, 6],
  ["0.2", 15, 3],
  ["125%", 12, 15],
  ["x²", 99, 9801],
  ["x²", 100, undefined],
  ["x³", 15, 3375],
  ["√", 225, 15],
  ["√", 8, undefined],
  ["∛", 64, 4],
  ["∛", 1000, 10],
  ["∛", 999, undefined],
  ["×2", 0, undefined],
])("%s on %i makes %s", (label, value, result) => {
  expect(applyWild(cardSource()(label)[0], value)).toBe(result);
});

test("each of the thirteen fractions, decimals and percentages does what it says", () => {
  const parts = pack(4).filter((card) => /^\d.*[/.%]/.test(faceOf(card).label));
  expect(parts).toHaveLength(13);
  for (const card of parts) {
    const [top, bottom = 1] = faceOf(card).label.replace("%", "/100").split("/");
    expect(applyWild(card, 600)).toBeCloseTo((600 * Number(top)) / Number(bottom));
  }
});
