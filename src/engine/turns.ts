import { same } from "../state/plain.ts";
import { type Draft, heldSeats, holderAt, playerAt, type Table } from "./draft.ts";
import type { Holder } from "./position.ts";

const UNDO_OFFER = { name: "undo", args: {} };

/** Whether a seat is a bot's, or is a fixed seat that a bot plays while its user is away. */
export function isPlayedByBot(table: Table, seat: number): boolean {
  if (holderAt(table, seat).user === null) return true;
  return table.game.spec.joining === "before-start" && playerAt(table, seat).status === "away";
}

/** When a seat's open turn times out, or null if it never does. */
export function deadlineOf(table: Table, seat: number): number | null {
  const { turn, bank, afterRound } = holderAt(table, seat);
  if (!turn || isPlayedByBot(table, seat)) return null;
  // The turn of a user who is away or leaving times out at once.
  if (afterRound === "leave" || playerAt(table, seat).status === "away") return turn.since;
  const { turnSeconds } = table.terms;
  return turnSeconds > 0 ? Math.round(turn.since + turnSeconds * 1000 + bank) : null;
}

function chargeBank({ terms, position }: Draft, holder: Holder, since: number): void {
  const overtime = position.time - since - terms.turnSeconds * 1000;
  if (overtime > 0) holder.bank = Math.max(0, holder.bank - overtime);
}

/** Opens, keeps or closes each seat's turn to match its new offers, and charges time banks. */
export function updateTurns(draft: Draft): void {
  const { position, terms } = draft;
  for (const seat of heldSeats(draft)) {
    const holder = holderAt(draft, seat);
    const before = holder.turn;
    let offers = position.state.over ? undefined : draft.asked.get(seat);
    if (offers && position.undo?.seat === seat) offers = [...offers, UNDO_OFFER];

    const answered = draft.answered === seat;
    const untouched = !answered && draft.entered.length === 0;
    if (before && untouched && same(before.offers, offers)) continue;
    const clockRuns = before && offers && (untouched || (answered && draft.clockKept));
    if (before && !clockRuns) chargeBank(draft, holder, before.since);
    const id = (position.turnBase ?? 0) + position.state.step * terms.seats + seat;
    holder.turn = offers ? { id, offers, since: clockRuns ? before.since : position.time } : null;
  }
}
