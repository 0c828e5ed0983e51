import { assertGame, testMatch } from "facedown/testing";
import { expect, test } from "vitest";
import { game } from "../../examples/odd-or-even.ts";

test("odd or even: a miss is shown, costs a life, and the last one left wins", () => {
  const table = testMatch(game, { rules: { lives: 1 }, script: { dice: [1, 2, 3, 4, 5] } });
  const dice = () => table.spectator.view.seats.map(({ die }) => die);
  expect(dice()).toEqual([undefined, undefined, undefined]);
  table.seat(0).move("odd");
  expect(dice()).toEqual([1, 2, 3]);
  table.endPause();
  expect([table.state.round, table.toMove.seat]).toEqual([2, 1]);
  table.toMove.timeOut();
  table.endPause();
  expect(table.spectator.heard("missed").map(({ seat }) => seat)).toEqual([0, 1]);
  expect(table.state).toMatchObject({ over: true, winners: [2] });
});

test("odd or even passes the checks", async () => {
  const { pairs } = await assertGame(game, { effort: 0.3 });
  expect(pairs.useful).toBeGreaterThan(0);
});
