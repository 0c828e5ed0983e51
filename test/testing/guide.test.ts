import { readFileSync } from "node:fs";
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

test("the guide's code stands in files that tests play", () => {
  const flat = (file) => readFileSync(file, "utf8").replace(/^ +/gm, "");
  const played = [
    "examples/tic-tac-toe.ts",
    "examples/kuhn-poker.ts",
    "examples/odd-or-even.ts",
    "schema/poker-mario-kart/items/green-shell.ts",
  ].map(flat);
  const blocks = [...flat("docs/games.md").matchAll(/```ts\n(.*?)```/gs)].map(([, code]) => code);
  expect(blocks.length).toBeGreaterThan(0);
  expect(blocks.filter((code) => !played.some((file) => file.includes(code)))).toEqual([]);
});
