import type { Bot, MoveOf, Reading, StateOf } from "facedown";
import { gamePoints, RESULTS } from "../../schema/backgammon/scoring.ts";
import { positionOf, scoreOf } from "../../schema/backgammon/table.ts";
import type { Backgammon } from "../../schema/backgammon.ts";
import { bestPlay, likelyResult, shouldDouble, shouldTake } from "./strategy.ts";

type Known = Pick<Reading<Backgammon>, "state" | "rules">;

/** The next step of the best play of the dice that are left, and then `confirm`. */
export function nextStep(state: StateOf<Backgammon>): MoveOf<Backgammon> {
  const [step] = bestPlay(positionOf(state, state.active), state.unplayed);
  if (!step) return { name: "confirm", args: {} };
  return { name: "move", args: { from: step.from, to: step.to } };
}

/** Takes or drops the active seat's double. */
export function answerDouble(known: Known): MoveOf<Backgammon> {
  const { state } = known;
  const seat = 1 - state.active;
  const takes = shouldTake(positionOf(state, seat), scoreOf(known), state.cube, seat);
  return { name: takes ? "take" : "drop", args: {} };
}

/** Whether the resignation on offer wins the match, or gives what playing on is likely to. */
function isEnough(known: Known, seat: number): boolean {
  const { state } = known;
  const match = scoreOf(known);
  const level = state.seats[1 - seat]?.resigned || "single";
  if ((match.scores[seat] ?? 0) + gamePoints(match, state.cube, level) >= match.length) return true;
  return RESULTS.indexOf(level) >= RESULTS.indexOf(likelyResult(positionOf(state, seat)));
}

/** Looks one play ahead, and handles the cube by a rough chance of winning. It never resigns. */
export const bot: Bot<Backgammon> = ({ view: state, rules, seat }) => {
  const known = { state, rules };
  if (state.resigning === 1 - seat) {
    return { name: isEnough(known, seat) ? "accept" : "decline", args: {} };
  }
  if (state.phase === "move") return nextStep(state);
  if (state.phase === "doubled") return answerDouble(known);
  const doubles = shouldDouble(positionOf(state, seat), scoreOf(known), state.cube, seat);
  return { name: doubles ? "double" : "roll", args: {} };
};
