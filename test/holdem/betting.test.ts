import { describe, expect, test } from "vitest";
import { legalMoves, play, waitingFor } from "../../rooms/holdem/table/index.ts";
import { position, stacksAt } from "./dealer.ts";

const DEEP = [100, 100, 100];
const raiseOpenTo = ({ table }) => legalMoves(table, waitingFor(table)[0]).raise;

describe("what may be raised to", () => {
  test.each([
    ["first in: two big blinds", DEEP, "", { min: 4, max: 100 }],
    ["after a raise: as much again", DEEP, "2 raise 7", { min: 12, max: 100 }],
    ["after a re-raise", DEEP, "2 raise 7, 0 raise 20", { min: 33, max: 100 }],
    ["the big blind's option", DEEP, "2 call, 0 call", { min: 4, max: 100 }],
    ["a new street starts again", DEEP, "2 raise 20, 0 call, 1 call", { min: 2, max: 80 }],
    ["a short stack: all in only", [9, 100, 100], "2 raise 7", { min: 9, max: 9 }],
    ["more than anyone can call", [10, 10, 100], "", { min: 4, max: 100 }],
    ["over a short all-in", [19, 100, 100], "2 raise 16, 0 raise 19", { min: 33, max: 100 }],
    [
      "over a first bet that is short",
      [3, 100, 100],
      "2 call, 0 call, 1 check, 0 raise 1",
      { min: 3, max: 98 },
    ],
    [
      "an all-in of exactly a full raise reopens",
      [18, 100, 100],
      "2 raise 10, 0 raise 18, 1 call",
      { min: 26, max: 100 },
    ],
    [
      "short all-ins that add up reopen",
      [18, 100, 100, 14],
      "2 raise 10, 3 raise 14, 0 raise 18, 1 call",
      { min: 26, max: 100 },
    ],
  ])("%s", (_, stacks, script, range) => {
    expect(raiseOpenTo(position({ stacks }).play(script))).toEqual(range);
  });

  test.each([
    [
      "whoever called 16 faces an all-in for 19",
      [19, 100, 16, 100],
      "2 raise 16, 3 call, 0 raise 19, 1 call",
      3,
    ],
    ["a limper faces a short all-in", [3, 100, 100], "2 call, 0 raise 3, 1 call", 2],
    [
      "whoever checked faces less than a bet",
      [100, 3, 100],
      "2 call, 0 call, 1 check, 0 check, 1 raise 1, 2 call",
      0,
    ],
    [
      "short all-ins fall one chip short",
      [17, 100, 100, 14],
      "2 raise 10, 3 raise 14, 0 raise 17, 1 call",
      2,
    ],
    [
      "short all-ins add up, but not since this player's call",
      [18, 100, 100, 14, 100],
      "2 raise 10, 3 raise 14, 4 call, 0 raise 18, 1 call, 2 call",
      4,
    ],
  ])("call or fold only: %s", (_, stacks, script, seat) => {
    const { table } = position({ stacks }).play(script);
    expect(Object.keys(legalMoves(table, seat))).toEqual(["fold", "call"]);
    expect(play(table, seat, { type: "raise", to: 50 }).reason).toMatch(/less than a full raise/);
  });
});

test.each([
  ["out of turn", DEEP, "", "0 call", "It is not your turn."],
  ["from no seat", DEEP, "", "7 fold", "You are not in a hand."],
  ["a check that is not free", DEEP, "", "2 check", "You can only fold, call or raise now."],
  ["a call of nothing", DEEP, "2 call, 0 call", "1 call", "You can only fold, check or raise now."],
  ["showing early", DEEP, "", "2 show", "You can only fold, call or raise now."],
  ["no such move", DEEP, "", "2 toString", "You can only fold, call or raise now."],
  ["too small", DEEP, "2 raise 7", "0 raise 11", "The least you can raise to is 12."],
  ["negative", DEEP, "", "2 raise -5", "The least you can raise to is 4."],
  ["too large", DEEP, "", "2 raise 101", "The most you can raise to is 100."],
  ["half a chip", DEEP, "", "2 raise 4.5", "A raise is a whole number of chips."],
  ["no number", DEEP, "", "2 raise", "A raise is a whole number of chips."],
  [
    "all in for a call",
    [7, 100, 100],
    "2 raise 7",
    "0 raise 7",
    "You have too few chips to raise.",
  ],
  [
    "over an all-in",
    [100, 30],
    "1 raise 30",
    "0 raise 60",
    "Nobody has the chips to answer a raise.",
  ],
])("refused, and nothing changes: %s", (_, stacks, script, move, reason) => {
  const game = position({ stacks }).play(script);
  const before = structuredClone(game.table);
  expect(() => game.play(move)).toThrow(reason);
  expect(game.table).toEqual(before);
});

test("heads-up, the button is the small blind and acts first before the flop only", () => {
  const game = position({ stacks: [100, 100] });
  expect(stacksAt(game.table)).toEqual([98, 99]);
  expect(waitingFor(game.table)).toEqual([1]);
  expect(waitingFor(game.play("1 call, 0 check").table)).toEqual([0]);
});

test("the first wager after the flop is a bet, and amounts are what each move adds", () => {
  const game = position({ stacks: DEEP }).play("2 fold, 0 raise 6, 1 call, 0 raise 10");
  expect(game.all("raise")).toEqual([{ type: "raise", seat: 0, amount: 5, to: 6 }]);
  expect(game.all("call")).toEqual([{ type: "call", seat: 1, amount: 4 }]);
  expect(game.all("bet")).toEqual([{ type: "bet", seat: 0, amount: 10, to: 10 }]);
});
