import { bestFive, cardsText, fullDeck, parseCards, rankHand } from "facedown/kits/cards";
import { expect, test } from "vitest";

const rank = (text) => rankHand(parseCards(text));

const ladder = [
  ["straight flush", "As Ks Qs Js Ts"],
  ["straight flush", "5h 4h 3h 2h Ah"],
  ["four of a kind", "9s 9h 9d 9c 2s"],
  ["full house", "3s 3h 3d 2c 2s"],
  ["flush", "Ad 9d 7d 4d 2d"],
  ["straight", "6s 5h 4d 3c 2s"],
  ["straight", "5s 4h 3d 2c As"],
  ["three of a kind", "Qs Qh Qd 3c 2s"],
  ["two pair", "Js Jh 4d 4c As"],
  ["one pair", "As Ah 5d 4c 2s"],
  ["high card", "7s 5h 4d 3c 2s"],
];

test("each hand of the ladder has its kind and beats the next", () => {
  expect(ladder.map(([, text]) => rank(text).kind)).toEqual(ladder.map(([kind]) => kind));
  const strengths = ladder.map(([, text]) => rank(text).strength);
  expect(strengths).toEqual([...new Set(strengths)].sort((a, b) => b - a));
  expect([strengths[0], strengths.at(-1)]).toEqual([7462, 1]);
});

test("two players who both play the board tie", () => {
  const board = "6c Qc Ad 6s Ac";
  expect(rank(`${board} Td Js`)).toEqual(rank(`${board} 3s 3d`));
});

test("the best five of seven keep their order", () => {
  expect(cardsText(bestFive(parseCards("2c Ah Kd 9h 4h Jh 7h")))).toBe("Ah 9h 4h Jh 7h");
  expect(cardsText(bestFive(parseCards("As Ah Kd Qc 9s 9d 9h")))).toBe("As Ah 9s 9d 9h");
});

test("cards sort by rank and then by suit, and read back from text", () => {
  expect(cardsText(parseCards("As 2s Ah Kc Ad Ac").sort((a, b) => a - b))).toBe(
    "2s Kc Ac Ad Ah As",
  );
  expect(parseCards(cardsText(fullDeck()))).toEqual(fullDeck());
});

test.each([
  [[0, 1, 2, 3, 3], "2s appears twice"],
  [[0, 1, 2, 3, 52], "52 is not a card"],
  [[0, 1, 2, 3, 4.5], "4.5 is not a card"],
  [[0, 1, 2, 3, "As"], "As is not a card"],
  [[0, 1, 2, 3], "not 4"],
])("ranking %j is refused", (cards, message) => {
  expect(() => rankHand(cards)).toThrow(message);
});

test.each(["1s", "Ax", "10s", "A", "As As"])("%j does not parse", (text) => {
  expect(() => parseCards(text)).toThrow(RangeError);
});
