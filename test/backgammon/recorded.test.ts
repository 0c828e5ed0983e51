import { expect, test } from "vitest";
import { fullPlays } from "../../rooms/backgammon/plays.ts";
import { flip } from "../../schema/backgammon/position.ts";
import {
  centredCube,
  gamePoints,
  gameResult,
  matchWinner,
  mayDouble,
  scoreAfter,
  takeCube,
} from "../../schema/backgammon/scoring.ts";
import { diceToPlay } from "../../schema/backgammon/steps.ts";
import { move, opening, recordedGames, startingScore } from "./board.ts";

/** Plays a recorded game, and throws at the first thing that the rules see differently. */
function replay(game, match) {
  let position = opening;
  let cube = centredCube();
  let ending = game.end === "resign" ? { winner: game.winner, result: game.result } : undefined;
  for (const turn of game.turns) {
    if (turn.cube === "double") expect(mayDouble(match, cube, turn.player), game.id).toBe(true);
    if (turn.cube === "take") cube = takeCube(cube, turn.player);
    if (turn.cube === "drop") ending = { winner: 1 - turn.player, result: "single" };
    if (turn.cube) continue;

    const { position: after, next } = move(position, turn.dice, turn.moves);
    const plays = fullPlays(position, diceToPlay(...turn.dice)).length;
    if (plays !== turn.plays) throw new Error(`${game.id}: ${plays} plays, not ${turn.plays}.`);
    if (next.length > 0) throw new Error(`${game.id}: a die is left to play.`);
    if (gameResult(after)) ending = { winner: turn.player, result: gameResult(after) };
    position = flip(after);
  }
  // The records cap a game's points at the match's length.
  const points = Math.min(match.length, gamePoints(match, cube, ending?.result));
  return { ...ending, cube: cube.value, points };
}

test("336 real games agree on every roll's plays, the winner, the points and the score", ({
  skip,
}) => {
  const games = recordedGames(skip);
  let match = startingScore(games[0].matchLength);
  for (const game of games) {
    if (matchWinner(match) !== undefined) match = startingScore(game.matchLength);
    const { matchLength: length, scoreBefore: scores, crawford } = game;
    expect(match, game.id).toEqual({ length, scores, crawford });

    const { winner, result, cube, points } = game;
    expect(replay(game, match), game.id).toEqual({ winner, result, cube, points });
    match = scoreAfter(match, winner, points);
  }
  expect(games).toHaveLength(336);
});

test.each([
  [
    "17 plays, not 18",
    [
      [13, 9],
      [24, 21],
    ],
    18,
  ],
  ["a die is left", [[13, 9]], 17],
  ["13/8 is not legal", [[13, 8]], 17],
])("a wrong record is caught: %s", (message, moves, plays) => {
  const game = { turns: [{ player: 0, dice: [4, 3], moves, plays }] };
  expect(() => replay(game, startingScore(1))).toThrow(message);
});
