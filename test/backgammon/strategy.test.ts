import fc from "fast-check";
import { expect, test } from "vitest";
import { fullPlays } from "../../rooms/backgammon/plays.ts";
import { bestPlay, shouldDouble, shouldTake } from "../../rooms/backgammon/strategy.ts";
import { flip } from "../../schema/backgammon/position.ts";
import { centredCube, gameResult } from "../../schema/backgammon/scoring.ts";
import { applyStep, diceToPlay } from "../../schema/backgammon/steps.ts";
import { board, opening } from "./board.ts";

test.each([
  [3, 1, "8/5 6/5"],
  [4, 2, "8/4 6/4"],
  [6, 1, "13/7 8/7"],
])("an opening %i-%i makes its point", (a, b, play) => {
  expect(
    bestPlay(opening, [a, b])
      .map(({ from, to }) => `${from}/${to}`)
      .join(" "),
  ).toBe(play);
});

const farAhead = board(`
  .  .  o5 o5 .  .  | o5 .  .  .  .  .  |
  .  .  .  .  .  .  | x3 x3 x3 x2 x2 x2 |`);

test.each([
  ["an even game", opening, [0, 0], false, false, true],
  ["a won race", farAhead, [0, 0], false, true, false],
  ["the Crawford game", farAhead, [0, 4], true, false, false],
  ["a doubler who needs one point", farAhead, [4, 0], false, false, true],
  ["a trailer with nothing to lose", opening, [1, 4], false, true, true],
])("the cube in %s", (_, position, scores, crawford, doubles, takes) => {
  const match = { length: 5, scores, crawford };
  expect(shouldDouble(position, match, centredCube(), 0)).toBe(doubles);
  expect(shouldTake(flip(position), match, centredCube(), 1)).toBe(takes);
});

test("the best play beats a random one", () => {
  const numbers = fc.sample(fc.noBias(fc.nat()), { seed: 6, numRuns: 20_000 });
  const below = (limit) => numbers.pop() % limit;
  let wins = 0;
  for (let game = 0; game < 60; game++) {
    let position = opening;
    for (let seat = game % 2; ; seat = 1 - seat) {
      const dice = diceToPlay(1 + below(6), 1 + below(6));
      const plays = seat === 0 ? [{ steps: bestPlay(position, dice) }] : fullPlays(position, dice);
      const after = (plays[below(plays.length)]?.steps ?? []).reduce(applyStep, position);
      if (gameResult(after)) {
        if (seat === 0) wins++;
        break;
      }
      position = flip(after);
    }
  }
  expect(wins).toBeGreaterThan(54);
});
