import { copy } from "../state/plain.ts";
import { payOut, settleRound, shareStakes } from "./chips.ts";
import { isStaked } from "./deadlines.ts";
import {
  announce,
  type Draft,
  heldSeats,
  holderAt,
  isEliminated,
  isPlayedByBot,
  playerAt,
  type Table,
} from "./draft.ts";
import type { Result } from "./events.ts";
import { recordRound } from "./history.ts";
import { setStatus } from "./status.ts";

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

/** Runs the game's `onEnd`, and gives the result as that has amended it. */
function amended(draft: Draft, result: Result): Result {
  if (draft.ending) throw new Error("end() was called twice");
  draft.ending = true;
  const { onEnd } = draft.game.definition;
  const changes = draft.position.state.round > 0 && onEnd?.(draft.contextOf(draft), copy(result));
  return changes ? resultOf(draft, { ...result, ...changes }) : result;
}

function finishMatch(draft: Draft, result: Result, kind: "cash-out" | "refund"): void {
  const { position } = draft;
  position.result = result;
  position.stop = undefined;
  Object.assign(position.state, {
    over: true,
    winners: [...result.winners],
    ending: result.reason,
  });
  for (const seat of heldSeats(draft)) payOut(draft, seat, kind);
  announce(draft, "gameOver", result);
}

/** The seats that have neither resigned nor been knocked out. */
export function contenders(table: Table): number[] {
  const remaining = heldSeats(table, (holder) => !holder.resigned);
  return remaining.filter((seat) => !isEliminated(table, seat));
}

/** Records the game's result and pays everyone. A seat that resigned cannot win or draw. */
export function endGame(draft: Draft, given: Partial<Result>): void {
  const remaining = heldSeats(draft, (holder) => !holder.resigned);
  const result = amended(draft, resultOf(draft, { ...given, reason: given.reason ?? "finished" }));
  result.winners = result.winners.filter((seat) => remaining.includes(seat));
  settleRound(draft);
  const recipients = [result.winners, contenders(draft)].find((seats) => seats.length > 0);
  shareStakes(draft, recipients ?? remaining);
  finishMatch(draft, result, "cash-out");
}

/** The only contender, if it has nobody left to play but the bots of those who resigned. */
export function unopposed(table: Table): number | undefined {
  const quit = heldSeats(table, (holder) => holder.resigned);
  if (quit.every((seat) => isEliminated(table, seat))) return undefined;
  const [last, other] = contenders(table);
  return other === undefined ? last : undefined;
}

/** The people who keep a match waiting, because they owe a move. */
export function stalling(table: Table): number[] {
  const owing = heldSeats(table, ({ turn }) => turn !== null && turn.answerTime === undefined);
  return owing.filter((seat) => !isPlayedByBot(table, seat));
}

/** In a staked match with no clock: the seats that are kept waiting, bots included. */
export function keptWaiting(table: Table): number[] {
  const late = table.terms.turnSeconds === 0 && isStaked(table) ? stalling(table) : [];
  return late.length > 0 ? contenders(table).filter((seat) => !late.includes(seat)) : [];
}

/** Who won an `abandon` that names no winners. There, only a person could be kept waiting. */
function winnersInOldLog(draft: Draft): number[] {
  if (draft.terms.turnSeconds > 0 || !isStaked(draft)) return [];
  const people = contenders(draft).filter((seat) => !isPlayedByBot(draft, seat));
  const asked = people.filter((seat) => holderAt(draft, seat).turn !== null);
  if (asked.length === 0 || asked.length === people.length) return [];
  return contenders(draft).filter((seat) => !asked.includes(seat));
}

/**
 * Ends a match that will not be played out, and refunds its unfinished round. But those who were kept
 * waiting share the stakes, or else a loser could get theirs back by never moving.
 */
export function abandon(
  draft: Draft,
  winners = winnersInOldLog(draft),
  reason = "abandoned",
): void {
  const result = { ...amended(draft, { winners, reason }), winners };
  shareStakes(draft, winners);
  finishMatch(draft, result, winners.length > 0 ? "cash-out" : "refund");
}

/** Takes a seat out of contention. If one contender is left, it wins; if several are, a bot plays on. */
export function resign(draft: Draft, seat: number, how: "resigned" | "forfeited" = "resigned") {
  holderAt(draft, seat).resigned = true;
  announce(draft, how, { seat });
  const remaining = contenders(draft);
  if (remaining.length > 1) setStatus(draft, seat, "away");
  else endGame(draft, { winners: remaining, reason: how });
}
