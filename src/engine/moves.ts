import { copy } from "../state/plain.ts";
import { contextOf } from "./context.ts";
import { type Draft, forSeat, holderAt, isPlayedByBot } from "./draft.ts";
import type { Move } from "./offers.ts";
import { currentPhase } from "./phases.ts";
import { REFUSAL_CODES, type Refusal } from "./refusal.ts";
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
  if (undoing) {
    undoLastMove(draft, seat);
    return;
  }
  const result = phase.moves?.[move.name]?.(forSeat(contextOf(draft), seat), copy(move.args));
  assertNoRefusal(draft, move.name, result);
}

/**
 * Throws if a handler returned a refusal, which its player would never get. It does so only in
 * tests and checks, because a stored match may hold such a move and must still replay.
 */
export function assertNoRefusal(draft: Draft, name: string, result: unknown): void {
  if (!draft.traced) return;
  const { code, message } = (result ?? {}) as Refusal;
  if (!REFUSAL_CODES.includes(code)) return;
  throw new Error(
    `The handler of "${name}" returned the refusal "${message}", but whatever was offered is ` +
      "accepted. Leave it out of the offer. To turn a text down, emit an event to the seat " +
      "instead, and in a move call keepClock()",
  );
}
