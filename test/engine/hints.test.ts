import { assertGame, testMatch } from "facedown/testing";
import { expect, test } from "vitest";
import { game } from "./hints.ts";

const start = () => testMatch(game, { turnSeconds: 30, script: { dice: [4] } });

test("a hint is bought out of turn, and only its buyer hears it", () => {
  const table = start();
  table.seat(1).act("buyHint", { above: 3 });
  expect(table.seat(1).heard("hint")).toEqual([{ type: "hint", above: 3, isTrue: true }]);
  expect(table.seat(0).heard("hint")).toEqual([]);
});

test("the action is offered for as long as the seat has coins", () => {
  const buyer = start().seat(1);
  for (const above of [3, 4]) expect(buyer.tryAct("buyHint", { above })).toBeNull();
  expect(buyer.actions.map(({ name }) => name)).not.toContain("buyHint");
});

test.each([0, 1])("an action of seat %i leaves the open turn its deadline", (seat) => {
  const table = start();
  table.advance(10);
  table.seat(seat).act("buyHint", { above: 3 });
  expect(table.match.turn(0)?.deadline).toBe(30_000);
});

test("the game passes the checks", async () => {
  expect((await assertGame(game, { effort: 0.3 })).pairs.useful).toBeGreaterThan(0);
});
