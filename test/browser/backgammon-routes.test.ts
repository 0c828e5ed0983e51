import { expect, test } from "vitest";
import { routesFrom } from "../../client-demo/games/backgammon/routes.ts";

const side = (stacks) => Array.from({ length: 26 }, (_, place) => stacks[place] ?? 0);

test.each([
  ["either die, or both", { 13: 2 }, {}, [3, 1], 13, ["10", "10 9", "12"]],
  ["the way that hits", { 13: 2 }, { 13: 1 }, [3, 1], 13, ["10", "12", "12 9"]],
  ["round a closed point", { 13: 2 }, { 15: 2 }, [3, 1], 13, ["12", "12 9"]],
  ["doubles, as far as a block", { 13: 2 }, { 18: 2 }, [2, 2, 2, 2], 13, ["11", "11 9"]],
  ["no running on while one is on the bar", { 25: 2 }, {}, [3, 1], 25, ["22", "24"]],
  ["off with one die, not two", { 3: 2 }, {}, [3, 1], 3, ["0", "2"]],
])("a checker's routes: %s", (_, mine, theirs, dice, from, expected) => {
  const routes = routesFrom({ mine: side(mine), theirs: side(theirs) }, dice, from);
  const written = [...routes.values()].map((steps) => steps.map(({ to }) => to).join(" "));
  expect(written.sort()).toEqual(expected);
});
