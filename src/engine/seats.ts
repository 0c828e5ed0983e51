import { buyIn, payOut } from "./chips.ts";
import { contextOf } from "./context.ts";
import { announce, type Draft, forSeat, holderAt, playerAt, type Table } from "./draft.ts";
import type { User } from "./input.ts";
import { positions } from "./offers.ts";
import { emptySeat } from "./position.ts";
import { setStatus } from "./status.ts";

const MAX_DEPARTED = 16;

/** The seats that nobody holds, while people may still sit down. */
function vacantSeats({ game, position }: Table): number[] {
  const closed = game.spec.joining === "before-start" && position.state.round > 0;
  return closed || position.state.over ? [] : positions(position.holders, (held) => held === null);
}

/** The free seat that is named for a user, if there is one. */
export const seatNamedFor = (table: Table, user: string): number | undefined =>
  vacantSeats(table).find((seat) => table.position.named?.users[seat] === user);

/** How many more users or bots could sit down now, beside those whose seats are kept for them. */
export function freeSeats(table: Table): number {
  const { named, botsOwed } = table.position;
  const open = vacantSeats(table).filter((seat) => !named?.only || !named.users[seat]);
  return Math.max(0, open.length - botsOwed);
}

/** The seat that someone gets: their own, or else the first that is named for nobody, or else any. */
function seatFor(table: Table, user: User | null): number {
  const { named, holders } = table.position;
  const unnamed = holders.findIndex((held, seat) => held === null && !named?.users[seat]);
  const own = user ? seatNamedFor(table, user.id) : undefined;
  return own ?? (unnamed < 0 ? holders.indexOf(null) : unnamed);
}

/** Puts a seat into the round that is being played. */
export function dealIn(draft: Draft, seat: number): void {
  holderAt(draft, seat).inRound = true;
  setStatus(draft, seat, "playing");
}

/** Gives a free seat to a user, or to a bot if `user` is null. */
export function sit(draft: Draft, user: User | null, chips?: number): void {
  const { game, terms, position } = draft;
  const seat = seatFor(draft, user);
  if (user) position.maker ??= user.id;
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
  const { name } = playerAt(draft, seat);
  announce(draft, "left", { seat, name });
  const holder = { ...holderAt(draft, seat), turn: null, choice: null, name };
  const others = position.departed.filter(({ user }) => user !== holder.user);
  position.departed = [holder, ...others].slice(0, MAX_DEPARTED);
  position.holders[seat] = null;
  position.state.seats[seat] = emptySeat(game.spec, seat);
}

/** Frees a seat. Where seats change only between rounds, it waits for the seat's round to end. */
export function leave(draft: Draft, seat: number): void {
  const holder = holderAt(draft, seat);
  const waits = holder.inRound && draft.game.spec.joining === "between-rounds";
  if (waits) Object.assign(holder, { afterRound: "leave", leavingSince: draft.position.time });
  else vacate(draft, seat);
}
