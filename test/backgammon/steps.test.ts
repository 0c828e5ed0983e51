import fc from "fast-check";
import { expect, test } from "vitest";
import { fullPlays } from "../../rooms/backgammon/plays.ts";
import { pipCount } from "../../schema/backgammon/position.ts";
import {
  applyStep,
  diceAfter,
  diceToPlay,
  legalSteps,
  looseSteps,
} from "../../schema/backgammon/steps.ts";
import { board, move, opening } from "./board.ts";

/** Every run of steps that `stepsFor` allows, each followed until it has no more. */
function runs(stepsFor, position, dice, steps = []) {
  const next = stepsFor(position, dice);
  if (next.length === 0) return steps.length > 0 ? [{ steps, position }] : [];
  return next.flatMap((step) =>
    runs(stepsFor, applyStep(position, step), diceAfter(dice, step.die), [...steps, step]),
  );
}

const notation = ({ steps }) =>
  steps.map(({ from, to, hit }) => `${from}/${to}${hit ? "*" : ""}`).join(" ");

test("the opening position", () => {
  expect(opening).toEqual(
    board(`
      x5 .  .  .  o3 .  | o5 .  .  .  .  x2 |
      o5 .  .  .  x3 .  | x5 .  .  .  .  o2 |`),
  );
  expect(pipCount(opening.mine)).toBe(167);
});

test.each([
  {
    name: "a step that would strand the other die is not offered",
    drawing: `
      .  .  .  .  .  o2 | .  .  .  .  .  x1 |
      .  .  .  .  .  .  | .  .  .  x1 .  .  |`,
    roll: [6, 1],
    plays: ["24/23 23/17"],
  },
  {
    name: "when either die can be played but not both, the larger must be",
    drawing: `
      o2 .  .  .  .  .  | .  .  .  .  .  x1 |
      .  .  .  .  .  .  | .  .  .  .  .  .  |`,
    roll: [5, 6],
    plays: ["24/18"],
  },
  {
    name: "the smaller die is played when it alone can be",
    drawing: `
      o2 .  .  .  .  o2 | .  .  .  .  .  x1 |
      .  .  .  .  .  .  | .  .  .  .  .  .  |`,
    roll: [5, 6],
    plays: ["24/19"],
  },
  {
    name: "doubles with only three moves need all three",
    drawing: `
      .  .  .  .  .  .  | .  .  .  .  .  x1 |
      .  .  .  .  o2 .  | .  .  .  .  .  .  |`,
    roll: [4, 4],
    plays: ["24/20 20/16 16/12"],
  },
  {
    name: "the bar comes first, and a blot is hit",
    drawing: `
      x1 .  .  .  .  .  | o2 .  .  o1 .  .  | x1
      .  .  .  .  .  .  | .  .  .  .  .  .  |`,
    roll: [6, 3],
    plays: ["25/22* 22/16", "25/22* 13/7"],
  },
  {
    name: "nothing else moves while a checker is left on the bar",
    drawing: `
      x1 .  .  .  .  .  | o2 .  .  .  .  .  | x2
      .  .  .  .  .  .  | .  .  .  .  .  .  |`,
    roll: [6, 3],
    plays: ["25/22"],
  },
  {
    name: "a player who cannot enter has no move",
    drawing: `
      x1 .  .  .  .  .  | o2 .  .  o2 .  .  | x1
      .  .  .  .  .  .  | .  .  .  .  .  .  |`,
    roll: [6, 3],
    plays: [],
  },
  {
    name: "bearing off waits for the last checker to come home",
    drawing: `
      .  .  .  .  .  .  | o1 .  .  .  .  .  |
      .  .  .  .  x1 .  | .  .  .  .  .  x1 |`,
    roll: [6, 1],
    plays: ["8/2 2/1", "8/2 1/0", "8/7 7/1"],
  },
  {
    name: "a larger die bears off only from the highest point",
    drawing: `
      .  .  .  .  .  .  | .  .  .  .  .  .  |
      .  .  .  .  .  .  | x2 .  .  .  o2 x2 |`,
    roll: [4, 4],
    plays: [],
  },
  {
    name: "a checker that either die bears off is offered once",
    drawing: `
      .  .  .  .  .  .  | o1 .  .  .  .  .  |
      .  .  .  .  .  .  | .  .  x1 x1 .  x1 |`,
    roll: [4, 6],
    plays: ["4/0 3/0"],
  },
  {
    name: "the last checker too uses both dice if it can",
    drawing: `
      .  .  .  .  .  .  | o1 .  .  .  .  .  |
      .  .  .  .  .  .  | .  .  .  x1 .  .  |`,
    roll: [6, 1],
    plays: ["3/2 2/0"],
  },
])("$name", ({ drawing, roll, plays }) => {
  expect(runs(legalSteps, board(drawing), diceToPlay(...roll)).map(notation)).toEqual(plays);
});

test("one checker can hit twice in a turn", () => {
  const start = board(`
    x1 .  .  o1 .  .  | o2 .  .  o1 .  .  | x1
    .  .  .  .  .  .  | .  .  .  .  .  .  |`);
  const { position, steps } = move(
    start,
    [6, 3],
    [
      [25, 22],
      [22, 16],
    ],
  );
  expect(position.theirs[25]).toBe(2);
  expect(steps.map(({ hit }) => hit)).toEqual([true, true]);
});

test("steps and plays reach just the positions left by trying everything and then judging", () => {
  const places = (max) => fc.array(fc.integer({ min: 1, max }), { minLength: 1, maxLength: 4 });
  const walls = fc.array(fc.constantFrom(0, 0, 1, 2, 2), { minLength: 24, maxLength: 24 });
  const die = fc.noBias(fc.integer({ min: 1, max: 6 }));
  const reached = (plays) =>
    [...new Set(plays.map((play) => JSON.stringify(play.position)))].sort();

  fc.assert(
    fc.property(fc.oneof(places(7), places(25)), walls, die, die, (places, walls, a, b) => {
      const mine = Array.from({ length: 26 }, (_, at) => places.filter((p) => p === at).length);
      const theirs = [0, ...walls, 0].map((count, at) => (mine[25 - at] ? 0 : count));
      const [position, dice] = [{ mine, theirs }, diceToPlay(a, b)];

      const all = runs(looseSteps, position, dice);
      const rank = ({ steps }) => steps.reduce((sum, step) => sum + step.die, 0);
      const legal = reached(all.filter((run) => rank(run) === Math.max(...all.map(rank))));
      expect(reached(runs(legalSteps, position, dice))).toEqual(legal);

      const plays = fullPlays(position, dice);
      expect([plays.length, reached(plays)]).toEqual([legal.length, legal]);
      for (const play of plays) {
        const moves = play.steps.map(({ from, to }) => [from, to]);
        expect(move(position, [a, b], moves)).toMatchObject({ position: play.position, next: [] });
      }
    }),
    { seed: 6, numRuns: 1500 },
  );
});
