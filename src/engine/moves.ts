import { copy } from "../state/plain.ts";
import { contextOf } from "./context.ts";
import { type Draft, forSeat, holderAt } from "./draft.ts";
import type { Move } from "./offers.ts";
import { currentPhase } from "./phases.ts";
import { undoLastMove } from "./undo.ts";

/** Runs a move that was offered. In a sealed phase, stores it until everyone has chosen. */
export function runMove(draft: Draft, seat: number, move: Move): void {
  const phase = currentPhase(draft);
  const holder = holderAt(draft, seat);
  draft.answered = seat;
  const undoing = move.name === "undo" && draft.position.undo?.seat === seat;
  if (phase.sealed && !undoing) {
    holder.choice = move;
    return;
  }
  draft.handled = holder.turn?.answerTime === undefined ? "in turn" : "out of turn";
  if (undoing) undoLastMove(draft, seat);
  else phase.moves?.[move.name]?.(forSeat(contextOf(draft), seat), copy(move.args));
}
