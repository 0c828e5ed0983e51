import type { Reading, StateOf } from "facedown";
import type { Backgammon } from "../backgammon.ts";
import type { Position } from "./position.ts";
import type { MatchScore } from "./scoring.ts";

/** The board from one seat's side. */
export function positionOf({ seats }: StateOf<Backgammon>, seat: number): Position {
  return { mine: seats[seat]?.checkers ?? [], theirs: seats[1 - seat]?.checkers ?? [] };
}

/** Where the match stands. With no `version`, it is played by the newest rules. */
export function scoreOf({
  state,
  rules,
  version,
}: Pick<Reading<Backgammon>, "state" | "rules"> & { version?: number }): MatchScore {
  const scores = state.seats.map(({ score }) => score);
  return { length: rules.points, scores, crawford: state.crawford, version };
}
