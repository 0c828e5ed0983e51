import { readFileSync } from "node:fs";
import { z } from "facedown";
import { testMatch } from "facedown/testing";
import { expect, test } from "vitest";
import { parse } from "../../rooms/wordshift/grammar.ts";
import { readBoard, readLevel } from "../../rooms/wordshift/level-file.ts";
import { LEVELS } from "../../rooms/wordshift/levels.ts";
import { game } from "../../rooms/wordshift/rules.ts";
import { layersFrom } from "../../rooms/wordshift/search.ts";
import { play } from "./puzzle.ts";

function shortestWin(board) {
  for (const layer of layersFrom(board, 50_000)) {
    const win = layer.find(({ won }) => won);
    if (win) return win;
  }
  return undefined;
}

/** A real puzzle takes eight steps or more, with at least three changes of direction. */
const isTrivial = (path) =>
  path.length < 8 || path.filter((step, at) => at > 0 && step !== path[at - 1]).length < 3;

test("clients are told the titles of the level files, in order", () => {
  const { level } = z.toJSONSchema(game.spec.rules).properties;
  expect(level.enum).toEqual(LEVELS.map(({ title }) => title));
});

test.each(LEVELS)("$title is won by its solution, which is as short as any", (level) => {
  const table = play(testMatch(game, { rules: { level: level.title } }), level.solution.join(" "));
  expect(table.state).toMatchObject({ ending: "solved", winners: [0], hint: level.hint });
  const { path } = shortestWin(level.board);
  expect(path).toHaveLength(level.solution.length);
  expect(isTrivial(path)).toBe(false);
});

test.each([
  ["The Last Word", "pearl", "win"],
  ["Crossword", "newt", "you"],
  ["The Understudy", "newt", "you"],
  ["Mighty Oaks", "acorn", "pearl"],
  ["Prickly Prize", "thorn", "push"],
  ["The Thaw", "frost", "melt"],
  ["In Step", "pearl", "win"],
  ["Stay As You Are", "pearl", "pearl"],
  ["Self-Made", "otter", "win"],
])("the shortest way through %s is to say that %s is %s", (title, subject, property) => {
  const { board } = LEVELS.find((level) => level.title === title);
  expect(parse(board.pieces).has(subject, property)).toBe(false);
  expect(shortestWin(board).table.has(subject, property)).toBe(true);
});

test("the solver tells a trivial level and an impossible one", () => {
  const level = (row) => readBoard("", `OTTER IS YOU PEARL IS WIN\n${row}\nREED IS STOP # # #`);
  expect(isTrivial(shortestWin(level("otter . . . . pearl")).path)).toBe(true);
  expect(shortestWin(level("otter . # . . pearl"))).toBeUndefined();
});

test("the level in the manual is won by its solution", () => {
  const page = readFileSync(new URL("../../docs/games/wordshift.md", import.meta.url), "utf8");
  const { board, solution } = readLevel("manual", page.split("```text\n")[1].split("```")[0]);
  expect(shortestWin(board).path).toEqual(solution);
});
