import { copy } from "../state/plain.ts";
import { payOut, settleRound, shareStakes } from "./chips.ts";
import { announce, type Draft, heldSeats, holderAt, isEliminated, playerAt } from "./draft.ts";
import type { Result } from "./events.ts";
import { recordRound } from "./history.ts";
import { setStatus } from "./status.ts";
import { isPlayedByBot } from "./turns.ts";

function resultOf(draft: Draft, given: Partial<Result>): Result {
  const winners = [...new Set(given.winners)];
  const stranger = winners.find((seat) => !draft.position.holders[seat]);
  if (stranger !== undefined)
    throw new RangeError(`Nobody holds seat ${stranger}, so it can't win`);
  return { ...copy(given), winners };
}

/** Records how a round came out, and books its chips. */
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

function close(draft: Draft, result: Result, kind: "cash-out" | "refund"): void {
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
  const standing = heldSeats(draft, (holder) => !holder.resigned);
  return standing.filter((seat) => !isEliminated(draft, seat));
}

/** Records how the game came out, and pays everyone. Whoever resigned cannot win or draw. */
export function endGame(draft: Draft, given: Partial<Result>): void {
  if (draft.position.state.over) throw new Error("end() was called twice");
  const standing = heldSeats(draft, (holder) => !holder.resigned);
  const result = resultOf(draft, { ...given, reason: given.reason ?? "finished" });
  result.winners = result.winners.filter((seat) => standing.includes(seat));
  settleRound(draft);
  const takers = [result.winners, contenders(draft)].find((seats) => seats.length > 0);
  shareStakes(draft, takers ?? standing);
  close(draft, result, "cash-out");
}

/** In a staked match with no clock: the seats that were kept waiting, if one is a person's. */
function keptWaiting(draft: Draft): number[] {
  const { game, terms } = draft;
  if (terms.turnSeconds > 0 || !game.definition.stake?.(terms.rules)) return [];
  const standing = contenders(draft);
  const people = standing.filter((seat) => !isPlayedByBot(draft, seat));
  const owing = people.filter((seat) => holderAt(draft, seat).turn !== null);
  if (owing.length === 0 || owing.length === people.length) return [];
  return standing.filter((seat) => !owing.includes(seat));
}

/**
 * Ends a match that nobody came back to. Its unfinished round is void, but whoever kept others
 * waiting forfeits to them: else a loser could get their stake back by never moving.
 */
export function abandon(draft: Draft): void {
  const winners = keptWaiting(draft);
  shareStakes(draft, winners);
  close(draft, { winners, reason: "abandoned" }, winners.length > 0 ? "cash-out" : "refund");
}

/** Gives up. The last seat standing wins; while several stand, a bot plays this one out. */
export function resign(draft: Draft, seat: number): void {
  holderAt(draft, seat).resigned = true;
  announce(draft, "resigned", { seat });
  const standing = contenders(draft);
  if (standing.length > 1) setStatus(draft, seat, "away");
  else endGame(draft, { winners: standing, reason: "resigned" });
}
