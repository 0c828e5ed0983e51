import { parseCards } from "facedown/kits/cards";
import { describe, expect, test } from "vitest";
import { legalMoves, pots, potTotal, waitingFor } from "../../rooms/holdem/table/index.ts";
import { position, stacksAt } from "./dealer.ts";

/** Seat 0 has the best hand, seat 1 the next, and so on. */
const RANKED = { hands: ["As Ah", "Ks Kh", "Qs Qh", "Js Jh"], board: "2c 3d 7c 8d 9h" };
const ROYAL = { board: "As Ks Qs Js Ts" };
const FIVE_TEN = { ...RANKED, smallBlind: 5, bigBlind: 10 };

test.each([
  [
    "three pots go to three players",
    { ...RANKED, stacks: [10, 30, 60, 100] },
    "2 raise 60, 3 call, 0 call, 1 call",
    [40, 60, 60, 40],
  ],
  [
    "a side pot goes to the last who has not folded",
    { ...RANKED, stacks: [10, 100, 100] },
    "2 raise 30, 0 call, 1 call, 1 fold",
    [30, 70, 110],
  ],
  [
    "an uncalled bet goes back",
    { stacks: [50, 50, 50] },
    "2 raise 40, 0 fold, 1 fold",
    [49, 48, 53],
  ],
  ["so does what was not covered", { ...RANKED, stacks: [20, 90] }, "1 raise 90, 0 call", [40, 70]],
  [
    "two odd chips go one each, from the left of the button",
    { ...ROYAL, stacks: [50, 50, 50, 50] },
    "2 call, 3 call, 0 call, 1 check, 0 fold",
    [48, 51, 51, 50],
  ],
  [
    "two odd pots, split by the same two, come out even",
    { stacks: [50, 50, 3, 50, 50], hands: ["As Kh", "Ah Ks", "4s 5h"], board: "Ac Ad 7c 8d Kc" },
    "2 raise 3, 3 call, 4 raise 6, 0 call, 1 call, 3 fold, 0 raise 2, 1 call, 4 fold",
    [56, 56, 0, 47, 44],
  ],
  [
    "a short big blind wins only what it covers",
    { ...FIVE_TEN, stacks: [100, 3, 100], hands: ["Ks Kh", "As Ah", "Qs Qh"] },
    "2 call, 0 call",
    [104, 9, 90],
  ],
  ["a short small blind", { ...FIVE_TEN, stacks: [2, 100, 100] }, "2 fold", [4, 98, 100]],
  ["a big blind below the small blind", { ...FIVE_TEN, stacks: [3, 100] }, "", [6, 97]],
  ["both blinds all in", { ...FIVE_TEN, stacks: [7, 4] }, "", [11, 0]],
  ["antes do not count as bets", { stacks: [50, 50, 50], ante: 3 }, "2 fold, 0 fold", [46, 57, 47]],
  [
    "part of an ante wins that much from each",
    { ...FIVE_TEN, stacks: [2, 100, 100], ante: 5 },
    "2 call, 1 check",
    [6, 111, 85],
  ],
  [
    "the big blind's ante is all in the main pot",
    { ...FIVE_TEN, stacks: [6, 100, 100], ante: 10, antePaidBy: "bigBlind" },
    "2 call, 0 call, 1 check",
    [28, 88, 90],
  ],
  [
    "a short big blind pays the blind before its own ante",
    { ...FIVE_TEN, stacks: [12, 100], ante: 10, antePaidBy: "bigBlind" },
    "1 call",
    [22, 90],
  ],
])("%s", (_, setup, script, stacks) => {
  expect(stacksAt(position(setup).play(script).finish().table)).toEqual(stacks);
});

test("the others owe a full big blind when it is short, unless nobody else has chips", () => {
  const game = position({ ...FIVE_TEN, stacks: [100, 7, 100] });
  expect(legalMoves(game.table, 2)).toMatchObject({ call: { amount: 10 }, raise: { min: 20 } });
  expect(legalMoves(game.play("2 fold").table, 0)).toEqual({ fold: true, call: { amount: 2 } });
});

test("the pots can be read in play, and a fold makes no pot of its own", () => {
  const { table } = position({ stacks: [10, 100, 100, 100] }).play(
    "2 raise 20, 3 raise 40, 0 call, 1 call, 2 fold, 1 raise 5",
  );
  expect(pots(table)).toEqual([
    { amount: 40, seats: [0, 1, 3] },
    { amount: 70, seats: [1, 3] },
  ]);
  expect(potTotal(table)).toBe(115);
});

describe("the showdown", () => {
  const checks = (...seats) => seats.map((seat) => `${seat} check`).join();
  const toTheRiver = () =>
    position({ ...RANKED, stacks: [50, 50, 50] }).play(
      `2 call, 0 call, 1 check, ${checks(0, 1, 2, 0, 1)}, 2 raise 2, 0 call, 1 call`,
    );
  const order = (game) => game.all("show").map(({ seat }) => seat);

  test("starts with the last to bet on the river, or else left of the button", () => {
    expect(order(toTheRiver().play("0 check, 1 raise 2").finish())).toEqual([1, 2, 0]);
    expect(order(toTheRiver().finish())).toEqual([0, 1, 2]);
  });

  test("names the winning five", () => {
    expect(toTheRiver().finish().all("won")[0].shares).toEqual([
      { seat: 0, amount: 12, best: { kind: "one pair", cards: parseCards("7c 8d 9h As Ah") } },
    ]);
  });

  test("a mucked hand loses, even the best, and its cards are gone", () => {
    const game = toTheRiver().play(`${checks(0, 1, 2)}, 0 muck`);
    expect(game.table.secrets.hole[0]).toEqual([]);
    expect(stacksAt(game.play("1 show, 2 muck").table)).toEqual([46, 58, 46]);
    expect(order(game)).toEqual([1]);
  });

  test("the last hand left wins unseen", () => {
    const game = toTheRiver().play(`${checks(0, 1, 2)}, 0 muck, 1 muck`);
    expect(game.all("won")[0].shares).toEqual([{ seat: 2, amount: 12, best: null }]);
    expect(order(game)).toEqual([]);
  });

  test("neither an all-in hand nor the last claim on a side pot can be mucked", () => {
    const game = position({ ...RANKED, stacks: [10, 100, 100] }).play(
      `2 raise 30, 0 call, 1 call, ${checks(1, 2, 1, 2, 1, 2)}`,
    );
    expect([order(game), waitingFor(game.table)]).toEqual([[0], [1]]);
    expect(order(game.play("1 muck"))).toEqual([0, 2]);
    expect(stacksAt(game.table)).toEqual([30, 70, 110]);
  });

  test("hands are turned up before the board is run out", () => {
    const { happenings } = position({ stacks: [20, 90] }).play("1 raise 90, 0 call");
    expect(happenings.map(({ type }) => type).join(" ")).toMatch(
      /raise call returned collected show show board board board won$/,
    );
  });
});
