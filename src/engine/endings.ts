import { copy } from "../state/plain.ts";
import { payOut, settleRound, shareStakes } from "./chips.ts";
import { announce, type Draft, heldSeats, holderAt, isEliminated, playerAt } from "./draft.ts";
import type { Result } from "./events.ts";
import { recordRound } from "./history.ts";
import { setStatus } from "./status.ts";
import { isPlayedByBot } from "./turns.ts";

function resultOf(draft: Draft, given: Partial<Result>): Result {
  const winners = [...new Set(given.winners)];
  const unheld = winners.find((seat) => !draft.position.holders[seat]);
  if (unheld !== undefined) throw new RangeError(`Nobody holds seat ${unheld}, so it can't win`);
  return { ...copy(given), winners };
}

/** Records a round's result and settles its chips. */
export function endRound(draft: Draft, given: Partial<Result>, details?: object): void {
  const { game, position } = draft;
  if (!position.roundOpen) throw new Error("endRound() was called twice in one round");
  position.roundOpen = false;
  position.roundResult = resultOf(draft, given);
  draft.roundEnded = true;
  recordRound(draft, position.roundResult, details);
  settleRound(draft);
  announce(draft, "roundOver", { round: position.state.round, ...position.roundResult });
  if (game.spec.joining !== "between-rounds") return;
  for (const seat of heldSeats(draft, (holder) => holder.inRound)) {
    holderAt(draft, seat).inRound = false;
    if (playerAt(draft, seat).status === "playing") setStatus(draft, seat, "waiting");
  }
}

function finishMatch(draft: Draft, result: Result, kind: "cash-out" | "refund"): void {
  const { position } = draft;
  position.result = result;
  Object.assign(position.state, {
    over: true,
    winners: [...result.winners],
    ending: result.reason,
  });
  for (const seat of heldSeats(draft)) payOut(draft, seat, kind);
  announce(draft, "gameOver", result);
}

/** The seats that have neither resigned nor been knocked out. */
function contenders(draft: Draft): number[] {
  const remaining = heldSeats(draft, (holder) => !holder.resigned);
  return remaining.filter((seat) => !isEliminated(draft, seat));
}

/** Records the game's result and pays everyone. A seat that resigned cannot win or draw. */
export function endGame(draft: Draft, given: Partial<Result>): void {
  if (draft.position.state.over) throw new Error("end() was called twice");
  const remaining = heldSeats(draft, (holder) => !holder.resigned);
  const result = resultOf(draft, { ...given, reason: given.reason ?? "finished" });
  result.winners = result.winners.filter((seat) => remaining.includes(seat));
  settleRound(draft);
  const recipients = [result.winners, contenders(draft)].find((seats) => seats.length > 0);
  shareStakes(draft, recipients ?? remaining);
  finishMatch(draft, result, "cash-out");
}

/** With stakes and no clock: if one person is waiting for another, the seats that are waiting. */
function winnersByForfeit(draft: Draft): number[] {
  const { game, terms } = draft;
  if (terms.turnSeconds > 0 || !game.definition.stake?.(terms.rules)) return [];
  const remaining = contenders(draft);
  const people = remaining.filter((seat) => !isPlayedByBot(draft, seat));
  const toMove = people.filter((seat) => holderAt(draft, seat).turn !== null);
  if (toMove.length === 0 || toMove.length === people.length) return [];
  return remaining.filter((seat) => !toMove.includes(seat));
}

/**
 * Ends a match that has been idle too long, and refunds its unfinished round. But a player who kept
 * another waiting forfeits, or else a loser could get their stake back by never moving.
 */
export function abandon(draft: Draft): void {
  const winners = winnersByForfeit(draft);
  shareStakes(draft, winners);
  finishMatch(draft, { winners, reason: "abandoned" }, winners.length > 0 ? "cash-out" : "refund");
}

/** Resigns a seat. If one contender is left, it wins; if several are, a bot plays this seat. */
export function resign(draft: Draft, seat: number): void {
  holderAt(draft, seat).resigned = true;
  announce(draft, "resigned", { seat });
  const remaining = contenders(draft);
  if (remaining.length > 1) setStatus(draft, seat, "away");
  else endGame(draft, { winners: remaining, reason: "resigned" });
}
