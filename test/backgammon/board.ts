import { existsSync, readFileSync } from "node:fs";
import { startingSide } from "../../schema/backgammon/position.ts";
import { applyStep, diceAfter, diceToPlay, legalSteps } from "../../schema/backgammon/steps.ts";

/**
 * A position drawn from the mover's side: points 13 to 24 above, and 12 down to 1 below. `x` is the
 * mover and `o` the opponent. Checkers on the bar follow the last `|`; any not drawn are borne off.
 */
export function board(drawing) {
  const [top, bottom] = drawing
    .trim()
    .split("\n")
    .map((row) => row.match(/[xo]\d+|\./g));
  const sides = { x: Array(26).fill(0), o: Array(26).fill(0) };
  const points = [...bottom.slice(0, 12).reverse(), ...top.slice(0, 12)];
  points.forEach((cell, index) => {
    if (cell !== ".") sides[cell[0]][cell[0] === "x" ? index + 1 : 24 - index] = +cell.slice(1);
  });
  for (const cell of [...top.slice(12), ...bottom.slice(12)]) sides[cell[0]][25] = +cell.slice(1);
  for (const side of [sides.x, sides.o]) side[0] = 15 - side.reduce((a, b) => a + b);
  return { mine: sides.x, theirs: sides.o };
}

/** The board at the start of a game. */
export const opening = { mine: startingSide(), theirs: startingSide() };

/** Makes `[from, to]` moves, each of which must be legal, and gives the steps that may follow. */
export function move(start, roll, moves) {
  let position = start;
  let dice = diceToPlay(roll[0], roll[1]);
  const steps = moves.map(([from, to]) => {
    const step = legalSteps(position, dice).find((step) => step.from === from && step.to === to);
    if (!step) throw new Error(`${from}/${to} is not legal with ${dice}.`);
    position = applyStep(position, step);
    dice = diceAfter(dice, step.die);
    return step;
  });
  return { position, steps, next: legalSteps(position, dice) };
}

const RECORDS = "../shared/data/backgammon-games.jsonl";

/** Skips a test, and says why, where the recorded games are absent; otherwise gives them. */
export function recordedGames(skip) {
  skip(!existsSync(RECORDS), `${RECORDS} is absent`);
  return readFileSync(RECORDS, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

/** The score before a match's first game. */
export const startingScore = (length) => ({ length, scores: [0, 0], crawford: false });
