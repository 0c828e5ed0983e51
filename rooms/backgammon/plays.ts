import type { Position } from "../../schema/backgammon/position.ts";
import {
  applyStep,
  diceAfter,
  legalSteps,
  looseSteps,
  type Step,
} from "../../schema/backgammon/steps.ts";

/** A whole turn's steps, legal in this order, and the position that they reach. */
export interface Play {
  readonly steps: readonly Step[];
  readonly position: Position;
}

/** One full legal play for each distinct position that the dice can reach; none when blocked. */
export function fullPlays(start: Position, dice: readonly number[]): Play[] {
  const plays = new Map<string, Play>();
  const doubles = dice[0] === dice[1];

  function extend(position: Position, left: readonly number[], steps: readonly Step[]): void {
    const last = steps.at(-1);
    // With one value of die left, no step can cost a later one, so the look-ahead is skipped.
    const next = last || doubles ? looseSteps(position, left) : legalSteps(position, left);
    if (last && next.length === 0) {
      const key = String.fromCharCode(...position.mine, ...position.theirs);
      if (!plays.has(key)) plays.set(key, { steps, position });
    }
    for (const step of next) {
      // Any play of doubles can be made from the rear forwards, so one order is enough.
      if (doubles && last && step.from > last.from) continue;
      extend(applyStep(position, step), diceAfter(left, step.die), [...steps, step]);
    }
  }

  extend(start, dice, []);
  return [...plays.values()];
}
