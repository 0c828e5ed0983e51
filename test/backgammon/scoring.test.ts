import { expect, test } from "vitest";
import {
  centredCube,
  gamePoints,
  gameResult,
  matchWinner,
  mayDouble,
  scoreAfter,
  takeCube,
} from "../../schema/backgammon/scoring.ts";
import { board, opening, startingScore } from "./board.ts";

test.each([
  {
    name: "a loser who has borne off one checker loses the cube",
    drawing: `
      .  .  .  .  .  .  | o13 .  .  .  .  .  | o1
      .  .  .  .  .  .  | .   .  .  .  .  .  |`,
    result: "single",
    points: 2,
  },
  {
    name: "one who has borne off none loses twice the cube",
    drawing: `
      .  .  .  .  .  .  | o14 .  .  .  .  .  |
      .  .  .  .  .  o1 | .   .  .  .  .  .  |`,
    result: "gammon",
    points: 4,
  },
  {
    name: "with a checker in the winner's home, three times",
    drawing: `
      .  .  .  .  .  .  | o14 .  .  .  .  .  |
      .  .  .  .  .  .  | o1  .  .  .  .  .  |`,
    result: "backgammon",
    points: 6,
  },
  {
    name: "with a checker on the bar, three times",
    drawing: `
      .  .  .  .  .  .  | o14 .  .  .  .  .  | o1
      .  .  .  .  .  .  | .   .  .  .  .  .  |`,
    result: "backgammon",
    points: 6,
  },
])("$name", ({ drawing, result, points }) => {
  expect(gameResult(board(drawing))).toBe(result);
  expect(gamePoints(startingScore(7), { value: 2, owner: 0 }, result)).toBe(points);
});

test("a game has no result while the mover has checkers", () => {
  expect(gameResult(opening)).toBeUndefined();
});

test("either player may turn a centred cube, and then only its owner", () => {
  const may = (cube) => [0, 1].map((seat) => mayDouble(startingScore(5), cube, seat));
  expect(may(centredCube())).toEqual([true, true]);
  expect(takeCube(centredCube(), 1)).toEqual({ value: 2, owner: 1 });
  expect(may({ value: 2, owner: 1 })).toEqual([false, true]);
});

test("a match has one Crawford game, when someone first comes within a point", () => {
  let match = startingScore(3);
  const cubeInPlay = [
    [0, 2],
    [1, 1],
    [1, 1],
  ].map(([winner, points]) => {
    match = scoreAfter(match, winner, points);
    return mayDouble(match, centredCube(), 1);
  });
  expect(cubeInPlay).toEqual([false, true, false]);
  expect(matchWinner(match)).toBeUndefined();
  expect(matchWinner(scoreAfter(match, 0, 2))).toBe(0);
});
