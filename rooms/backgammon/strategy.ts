import {
  checkersAt,
  flip,
  HOME,
  OFF,
  opposite,
  type Position,
  type Side,
} from "../../schema/backgammon/position.ts";
import {
  type Cube,
  type MatchScore,
  mayDouble,
  type Result,
  winsMatch,
} from "../../schema/backgammon/scoring.ts";
import type { Step } from "../../schema/backgammon/steps.ts";
import { evaluate, winChance } from "./evaluate.ts";
import { fullPlays } from "./plays.ts";

// Stored time-outs replay through `bestPlay` and `shouldTake`: changing them needs a new version.

const DOUBLING_POINT = 0.7;
// Dropping loses 1 and taking stakes 2, so the two are equal at one win in four.
const TAKING_POINT = 0.25;

/** The steps of the full play that evaluates best, for the dice that are left; none when blocked. */
export function bestPlay(position: Position, dice: readonly number[]): readonly Step[] {
  let best: readonly Step[] = [];
  let highest = -Infinity;
  for (const play of fullPlays(position, dice)) {
    const worth = evaluate(play.position);
    if (worth > highest) [best, highest] = [play.steps, worth];
  }
  return best;
}

/** Whether a seat that is about to roll should double, given the position from its side. */
export function shouldDouble(
  position: Position,
  match: MatchScore,
  cube: Cube,
  seat: number,
): boolean {
  if (!mayDouble(match, cube, seat)) return false;
  return winsMatch(match, cube, 1 - seat) || 1 - winChance(flip(position)) >= DOUBLING_POINT;
}

/** Whether a seat should take a double, given the position from its side and the unturned cube. */
export function shouldTake(
  position: Position,
  match: MatchScore,
  cube: Cube,
  seat: number,
): boolean {
  return winsMatch(match, cube, 1 - seat) || winChance(position) >= TAKING_POINT;
}

/** How the player would probably win, if they won: a race of the dice that each side needs. */
export function likelyResult({ mine, theirs }: Position): Result {
  if (checkersAt(theirs, OFF) > 0) return "single";
  const toWin = diceToReach(mine, OFF);
  if (diceToReach(theirs, opposite(HOME) - 1) > toWin) return "backgammon";
  return diceToReach(theirs, HOME) + 1 > toWin ? "gammon" : "single";
}

/** Roughly how many dice bring every checker of a side to a place, or past it. */
function diceToReach(side: Side, goal: number): number {
  return side.reduce(
    (dice, checkers, place) => dice + checkers * Math.ceil(Math.max(0, place - goal) / 4),
    0,
  );
}
