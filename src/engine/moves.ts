import { copy } from "../state/plain.ts";
import { contextOf } from "./context.ts";
import { announce, type Draft, forSeat, holderAt, playerAt } from "./draft.ts";
import { fillIn, type Move, randomMove } from "./offers.ts";
import { currentPhase } from "./phases.ts";
import type { OpenTurn } from "./position.ts";
import { isRefusal } from "./refusal.ts";
import { setStatus } from "./status.ts";
import { undoLastMove } from "./undo.ts";

/** Runs a move that was offered. In a sealed phase, stores it until everyone has chosen. */
export function runMove(draft: Draft, seat: number, move: Move): void {
  const phase = currentPhase(draft);
  draft.answered = seat;
  if (move.name === "undo" && draft.position.undo?.seat === seat) undoLastMove(draft, seat);
  else if (phase.sealed) holderAt(draft, seat).choice = move;
  else phase.moves?.[move.name]?.(forSeat(contextOf(draft), seat), copy(move.args));
}

/** Announces a time-out and marks the user away. A connected user in a fixed seat may miss one. */
function recordTimeout(draft: Draft, seat: number, { since }: OpenTurn): void {
  const holder = holderAt(draft, seat);
  const player = playerAt(draft, seat);
  // Turns that share a clock (see `keepClock`) time out one by one, but count as one miss.
  if (holder.missed === since || holder.afterRound === "leave" || player.status === "away") return;
  announce(draft, "timedOut", { seat });
  const absent =
    holder.missed !== null || !player.connected || draft.game.spec.joining !== "before-start";
  holder.missed = since;
  if (absent && holder.user !== null) setStatus(draft, seat, "away");
}

/** Makes the phase's `timeout` move, or a random one, for a seat whose time has run out. */
export function timeOut(draft: Draft, seat: number, turn: OpenTurn): void {
  recordTimeout(draft, seat, turn);
  draft.answered = seat;
  const { timeout } = currentPhase(draft);
  const offers = turn.offers.filter(({ name }) => !(name === "undo" && draft.position.undo));
  const chosen = timeout
    ? timeout(forSeat(contextOf(draft), seat))
    : randomMove(offers, draft.chance);
  if (chosen === null) return;
  const move = fillIn(offers, chosen.name, chosen.args);
  if (isRefusal(move)) throw new Error(`The move for a time-out is not legal: ${move.message}`);
  runMove(draft, seat, move);
}
