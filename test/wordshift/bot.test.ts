import { seededChance } from "facedown";
import { testMatch } from "facedown/testing";
import { expect, test } from "vitest";
import { bot } from "../../rooms/wordshift/bot.ts";
import { LEVELS } from "../../rooms/wordshift/levels.ts";
import { game } from "../../rooms/wordshift/rules.ts";
import { DIRECTIONS } from "../../schema/wordshift/words.ts";
import { play } from "./puzzle.ts";

function botMoves(table) {
  const { name, args } = bot(table.match.sight(table.toMove.seat));
  table.toMove.move(name, args);
  return args.direction ?? name;
}

test.each(LEVELS)("two bots solve $title in the fewest steps", ({ title, solution }) => {
  const table = testMatch(game, { seats: 2, bots: 2, rules: { level: title } });
  expect(solution.map(() => botMoves(table))).toEqual(solution);
  expect(table.state.winners).toEqual([0, 1]);
});

test.each(LEVELS)(
  "it finishes $title from a muddle, alone or with a partner who passes",
  (level) => {
    for (const seats of [1, 2]) {
      const chance = seededChance(`${level.title}/${seats}`);
      const table = testMatch(game, { seats, rules: { level: level.title, moveLimit: 130 } });
      for (let left = 25; left > 0 && !table.state.lost && !table.state.over; left--) {
        play(table, chance.pick(DIRECTIONS));
      }
      while (!table.state.over) {
        if (table.toMove.seat === 1) play(table, "pass");
        else botMoves(table);
      }
      expect(table.state.ending).toBe("solved");
    }
  },
);

test("it goes on from a step that leaves the written solution", () => {
  const table = testMatch(game, { seats: 2, bots: 1, rules: { level: "The Last Word" } });
  play(table, "right right right right right down right up up down left left left left down");
  expect(botMoves(table)).toBe("left");
  play(table, "up");
  expect(botMoves(table)).toMatch(/^(left|down)$/);
  play(table, "pass");
  botMoves(table);
  expect(table.state.winners).toEqual([0, 1]);
});

test("alone at a dead end, it restarts", () => {
  const table = play(
    testMatch(game, { rules: { level: "Heavy Going" } }),
    "right right right right",
  );
  expect(botMoves(table)).toBe("restart");
});

test("with a person at a dead end, it passes, and undoes only when they pass too", () => {
  const table = testMatch(game, { seats: 2, bots: 1, rules: { level: "Heavy Going" } });
  play(table, "right right right right right");
  expect(botMoves(table)).toBe("pass");
  play(table, "pass");
  expect(botMoves(table)).toBe("undo");
});

test("it takes back a person's fatal step", () => {
  const table = play(
    testMatch(game, { seats: 2, bots: 1, rules: { level: "Tick Tock" } }),
    "right",
  );
  expect(botMoves(table)).toBe("undo");
});
