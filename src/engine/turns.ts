import { same } from "../state/plain.ts";
import { type Draft, heldSeats, holderAt, type Question } from "./draft.ts";
import { turnHasChanged } from "./meaning.ts";
import type { Holder, OpenTurn } from "./position.ts";

const UNDO_OFFER = { name: "undo", args: {} };

const isOwed = (turn: Question | null | undefined) => turn && turn.answerTime === undefined;

/** Takes what a turn has run over from the seat's bank, and from its last wait. */
function charge(
  { terms, position }: Draft,
  holder: Holder,
  { since, warnedAt, at = position.time }: Pick<OpenTurn, "since" | "warnedAt"> & { at?: number },
): void {
  const overtime = at - since - terms.turnSeconds * 1000;
  if (overtime > 0) holder.bank = Math.max(0, holder.bank - overtime);
  if (warnedAt !== undefined) holder.waited = (holder.waited ?? 0) + at - warnedAt;
}

/** Whether a seat is in the middle of a turn of many moves, which share one clock. */
function isInWholeTurn({ game, before, position: { state }, turnEnded }: Draft, seat: number) {
  const stays = state.active === seat && before.state.active === seat && !turnEnded;
  return game.definition.wholeTurn === true && stays && state.round === before.state.round;
}

/** Whether the clock of a seat's open turn runs on into what it is asked next. */
function clockRunsOn(draft: Draft, seat: number, open: OpenTurn, next: Question): boolean {
  const samePhase = draft.entered.length === 0;
  if (!isOwed(open)) return !isOwed(next) && samePhase && same(open.about, next.about);
  if (!isOwed(next)) return false;
  return isInWholeTurn(draft, seat) || (draft.answered === seat ? draft.clockKept : samePhase);
}

/** When the clock of a new turn starts. A whole turn does not count the time that others took. */
function clockStart(draft: Draft, holder: Holder): number {
  const { suspended } = holder;
  if (!suspended) return draft.position.time;
  const since = suspended.since + draft.position.time - suspended.at;
  if (holder.missed === suspended.since) holder.missed = since;
  holder.suspended = undefined;
  return since;
}

function isUnchanged(draft: Draft, seat: number, open: OpenTurn, next: Question): boolean {
  if (draft.answered === seat || draft.entered.length > 0) return false;
  if (open.answerTime !== next.answerTime || !same(open.offers, next.offers)) return false;
  if (next.about !== undefined) return same(open.about, next.about);
  return !turnHasChanged(draft, seat, !isOwed(open));
}

/** Opens, keeps or closes each seat's turn to match what it is now asked, and charges time banks. */
export function updateTurns(draft: Draft): void {
  const { position, terms } = draft;
  for (const seat of heldSeats(draft)) {
    const holder = holderAt(draft, seat);
    const open = holder.turn;
    const next = position.state.over ? undefined : draft.asked.get(seat);
    if (next && position.undo?.seat === seat) next.offers = [...next.offers, UNDO_OFFER];
    if (holder.suspended && !isInWholeTurn(draft, seat)) {
      charge(draft, holder, holder.suspended);
      holder.suspended = undefined;
    }
    if (open && next && isUnchanged(draft, seat, open, next)) continue;

    const id = (position.turnBase ?? 0) + position.state.step * terms.seats + seat;
    if (open && next && clockRunsOn(draft, seat, open, next)) {
      holder.turn = { ...open, ...next, id };
      continue;
    }
    if (open && isOwed(open)) {
      if (isInWholeTurn(draft, seat)) holder.suspended = { since: open.since, at: position.time };
      // A turn that somebody else has withdrawn costs its seat nothing.
      else if (draft.actor === seat) charge(draft, holder, open);
    }
    const since = isOwed(next) ? clockStart(draft, holder) : position.time;
    holder.turn = next ? { id, since, ...next } : null;
  }
}
