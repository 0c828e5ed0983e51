import { copy } from "../state/plain.ts";
import { contextOf } from "./context.ts";
import { type Draft, forSeat, holderAt, isPlayedByBot } from "./draft.ts";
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
  const { offers = [], about, answerTime } = holder.turn ?? {};
  draft.handled = answerTime === undefined ? "in turn" : "out of turn";
  // A bot cannot let a question pass, so it answers each one once.
  if (answerTime !== undefined && isPlayedByBot(draft, seat)) holder.passed = { offers, about };
  if (undoing) undoLastMove(draft, seat);
  else phase.moves?.[move.name]?.(forSeat(contextOf(draft), seat), copy(move.args));
}
