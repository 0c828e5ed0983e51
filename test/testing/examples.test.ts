import { readFileSync } from "node:fs";
import { assertGame, testMatch } from "facedown/testing";
import { expect, test } from "vitest";
import { game as kuhn } from "../../examples/kuhn-poker.ts";
import { game as ticTacToe } from "../../examples/tic-tac-toe.ts";

const golden = { folder: "test/golden", write: process.env.WRITE_GOLDEN === "1" };

test.each([
  ["kuhn-poker", kuhn, 80, true],
  ["tic-tac-toe", ticTacToe, 50, false],
])("%s passes the checks, and is short", async (name, game, mostLines, hasSecrets) => {
  const { pairs } = await assertGame(game, { golden });
  expect(pairs.useful > 0).toBe(hasSecrets);
  const source = readFileSync(`examples/${name}.ts`, "utf8");
  expect(source.trimEnd().split("\n").length).toBeLessThanOrEqual(mostLines);
  expect(source).not.toContain("biome-ignore");
});

test.each([
  ["check check", [-1, 1]],
  ["bet call", [-2, 2]],
  ["bet fold", [1, -1]],
  ["check bet call", [-2, 2]],
  ["check bet fold", [-1, 1]],
])("Kuhn poker, a jack against a king: %s", (moves, scores) => {
  const table = testMatch(kuhn, { script: { shuffles: [{ fromEnd: [11, 13] }] } });
  for (const move of moves.split(" ")) table.toMove.move(move);
  expect(table.match.result?.scores).toEqual(scores);
});

test.each([
  ["a row", [0, 3, 1, 4, 2], [0]],
  ["a diagonal", [0, 2, 1, 4, 8, 6], [1]],
  ["a draw", [0, 1, 2, 4, 3, 5, 7, 6, 8], []],
])("tic-tac-toe: %s", (_, cells, winners) => {
  const table = testMatch(ticTacToe);
  for (const cell of cells) table.toMove.move("mark", { cell });
  expect(table.match.result?.winners).toEqual(winners);
});
