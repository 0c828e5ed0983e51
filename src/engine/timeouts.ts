import { contextOf } from "./context.ts";
import { deadlineOf } from "./deadlines.ts";
import { announce, type Draft, forSeat, holderAt, playerAt } from "./draft.ts";
import { contenders, endGame, resign } from "./endings.ts";
import type { Input } from "./input.ts";
import { runMove } from "./moves.ts";
import { randomMove, validateMove } from "./offers.ts";
import { currentPhase } from "./phases.ts";
import type { OpenTurn } from "./position.ts";
import { isRefusal } from "./refusal.ts";
import { setStatus } from "./status.ts";
import { isSlow } from "./terms.ts";

/** In a slow match, this many time-outs in a row cost the seat. The one before brings a warning. */
const MAX_SLOW_MISSES = 3;
/** Time-outs are stored one by one, so last waits that began together end a little apart. */
const SAME_MOMENT_MS = 1000;

/** Whether a time-out is news. Turns that share a clock time out one by one, but count as one miss. */
function isNewMiss(draft: Draft, seat: number, { since }: OpenTurn): boolean {
  const { missed, afterRound } = holderAt(draft, seat);
  return missed !== since && afterRound !== "leave" && playerAt(draft, seat).status !== "away";
}

/** A deadline that has just passed is no idleness: the others could only wait for it. */
function restartIdleTime({ position }: Draft): void {
  if (position.waitedFor === position.heardAt) position.waitedFor = position.time;
  position.heardAt = position.time;
}

function recordMiss(draft: Draft, seat: number, { since }: OpenTurn): void {
  const holder = holderAt(draft, seat);
  announce(draft, "timedOut", { seat });
  holder.missed = since;
  if (holder.user !== null) restartIdleTime(draft);
}

/** Makes the phase's `timeout` move, or a random one. */
function moveByDefault(draft: Draft, seat: number, turn: OpenTurn, forgiven = false): void {
  draft.answered = seat;
  const { timeout } = currentPhase(draft);
  const offers = turn.offers.filter(({ name }) => !(name === "undo" && draft.position.undo));
  const chosen = timeout
    ? timeout(Object.assign(forSeat(contextOf(draft), seat), { forgiven }))
    : randomMove(offers, draft.chance);
  if (chosen === null) return;
  const move = validateMove(offers, chosen.name, chosen.args);
  if (isRefusal(move)) throw new Error(`The move for a time-out is not legal: ${move.message}`);
  runMove(draft, seat, move);
}

/** Whether a user who has missed a turn seems to have gone. One who is connected may miss one. */
const seemsGone = (draft: Draft, seat: number) =>
  holderAt(draft, seat).missed !== null || !playerAt(draft, seat).connected;

function missTurn(draft: Draft, seat: number, turn: OpenTurn): void {
  const holder = holderAt(draft, seat);
  if (isNewMiss(draft, seat, turn)) {
    const away = seemsGone(draft, seat) || draft.game.spec.joining !== "before-start";
    recordMiss(draft, seat, turn);
    if (away && holder.user !== null) setStatus(draft, seat, "away");
  }
  moveByDefault(draft, seat, turn);
}

/** Whether a seat is about to forfeit, because its last deadline is passing. */
function isOutOfTime(draft: Draft, seat: number): boolean {
  const { turn, missed, misses = 0 } = holderAt(draft, seat);
  if (!turn || turn.answerTime !== undefined || missed === null) return false;
  const last = turn.warnedAt !== undefined || misses >= MAX_SLOW_MISSES - 1;
  return last && (deadlineOf(draft, seat) ?? Infinity) <= draft.position.time + SAME_MOMENT_MS;
}

/** If all who are left forfeit at once, the order of their seats must not make one of them win. */
function forfeit(draft: Draft, seat: number): void {
  const others = contenders(draft).filter((other) => other !== seat);
  const allGone = others.length > 0 && others.every((other) => isOutOfTime(draft, other));
  if (allGone) endGame(draft, { reason: "abandoned" });
  else resign(draft, seat, "forfeited");
}

/** Nobody plays for an absent user, who could then win chips. The match waits, and then they forfeit. */
function missStakedTurn(draft: Draft, seat: number, turn: OpenTurn): void {
  const holder = holderAt(draft, seat);
  const { warnedAt } = turn;
  if (warnedAt !== undefined && seemsGone(draft, seat)) {
    forfeit(draft, seat);
  } else if (isNewMiss(draft, seat, turn) && seemsGone(draft, seat)) {
    recordMiss(draft, seat, turn);
    callClock(draft, seat, turn);
  } else {
    // The last wait is over, but the user is there, so the rest of the turn times out as any other.
    holder.waited = (holder.waited ?? 0) + draft.position.time - (warnedAt ?? draft.position.time);
    holder.turn = { ...turn, warnedAt: undefined };
    missTurn(draft, seat, turn);
  }
}

function missSlowTurn(draft: Draft, seat: number, turn: OpenTurn): void {
  const holder = holderAt(draft, seat);
  if (isNewMiss(draft, seat, turn)) {
    holder.misses = (holder.missed === null ? 0 : (holder.misses ?? 1)) + 1;
    recordMiss(draft, seat, turn);
    if (holder.misses === MAX_SLOW_MISSES - 1) announce(draft, "warned", { seat });
    if (holder.misses >= MAX_SLOW_MISSES) {
      if (draft.game.spec.joining !== "before-start") setStatus(draft, seat, "away");
      else forfeit(draft, seat);
    }
  }
  if (holder.resigned || draft.position.state.over) return;
  const staysIn = holder.afterRound === null && playerAt(draft, seat).status !== "away";
  moveByDefault(draft, seat, turn, staysIn);
}

function letPass(draft: Draft, seat: number, { offers, about }: OpenTurn): void {
  holderAt(draft, seat).passed = { offers, about };
  if (isSlow(draft.terms)) restartIdleTime(draft);
}

/** Gives a turn one last deadline, as a card room calls the clock on a player who stalls. */
function callClock(draft: Draft, seat: number, turn: OpenTurn): void {
  holderAt(draft, seat).turn = { ...turn, warnedAt: draft.position.time };
  announce(draft, "warned", { seat });
}

/** Gives a turn its whole time again, at no cost, because its user was unable to join. */
function restartTurn(draft: Draft, seat: number, turn: OpenTurn): void {
  holderAt(draft, seat).turn = { ...turn, since: draft.position.time, warnedAt: undefined };
  restartIdleTime(draft);
}

const POLICIES = {
  patience: callClock,
  turn: missTurn,
  "staked turn": missStakedTurn,
  "slow turn": missSlowTurn,
  "excused turn": restartTurn,
  answer: letPass,
};

/** Ends a turn whose time has run out. */
export function timeOut(
  draft: Draft,
  { seat, of }: Extract<Input, { type: "timeout" }>,
  turn: OpenTurn,
): void {
  POLICIES[of ?? "turn"](draft, seat, turn);
}
