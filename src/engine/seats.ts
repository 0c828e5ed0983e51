import { buyIn, payOut } from "./chips.ts";
import { contextOf } from "./context.ts";
import { announce, type Draft, forSeat, holderAt, playerAt, type Table } from "./draft.ts";
import type { User } from "./input.ts";
import { emptySeat } from "./position.ts";
import { setStatus } from "./status.ts";

const MAX_DEPARTED = 16;

/** How many more users could sit down now. */
export function freeSeats({ game, position }: Table): number {
  const closed = game.spec.joining === "before-start" && position.state.round > 0;
  if (closed || position.state.over) return 0;
  return position.holders.filter((holder) => holder === null).length - position.botsOwed;
}

/** Puts a seat into the round that is being played. */
export function dealIn(draft: Draft, seat: number): void {
  holderAt(draft, seat).inRound = true;
  setStatus(draft, seat, "playing");
}

/** Gives the first free seat to a user, or to a bot if `user` is null. */
export function sit(draft: Draft, user: User | null, chips?: number): void {
  const { game, terms, position } = draft;
  const seat = position.holders.indexOf(null);
  position.holders[seat] = {
    user: user?.id ?? null,
    inRound: false,
    turn: null,
    choice: null,
    lastMove: null,
    lastAction: null,
    afterRound: null,
    resigned: false,
    bank: terms.bankSeconds * 1000,
    missed: null,
    awaySince: 0,
    banked: 0,
    topUp: 0,
  };
  const name = user?.name ?? `Bot ${seat + 1}`;
  Object.assign(playerAt(draft, seat), { name, kind: user?.kind ?? "bot", connected: true });
  setStatus(draft, seat, "waiting");
  buyIn(draft, seat, chips);
  announce(draft, "sat", { seat, name });
  if (game.spec.joining === "any-time" && position.roundOpen) dealIn(draft, seat);
  game.definition.onSit?.(forSeat(contextOf(draft), seat));
}

/** Frees a seat at once: pays its holder out, and resets its state so that no secret remains. */
export function vacate(draft: Draft, seat: number): void {
  const { game, position } = draft;
  game.definition.onLeave?.(forSeat(contextOf(draft), seat));
  payOut(draft, seat, game.definition.stake ? "refund" : "cash-out");
  setStatus(draft, seat, "left");
  announce(draft, "left", { seat, name: playerAt(draft, seat).name });
  const holder = { ...holderAt(draft, seat), turn: null, choice: null };
  const others = position.departed.filter(({ user }) => user !== holder.user);
  position.departed = [holder, ...others].slice(0, MAX_DEPARTED);
  position.holders[seat] = null;
  position.state.seats[seat] = emptySeat(game.spec, seat);
}

/** Frees a seat. Where seats change only between rounds, it waits for the seat's round to end. */
export function leave(draft: Draft, seat: number): void {
  const holder = holderAt(draft, seat);
  if (holder.inRound && draft.game.spec.joining === "between-rounds") holder.afterRound = "leave";
  else vacate(draft, seat);
}
