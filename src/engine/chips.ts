import { because } from "./causes.ts";
import type { Game } from "./definition.ts";
import {
  announce,
  type Draft,
  heldSeats,
  holderAt,
  type Payment,
  playerAt,
  type Table,
} from "./draft.ts";
import type { Refusal } from "./refusal.ts";
import type { Terms } from "./terms.ts";

const stackAt = (table: Table, seat: number) =>
  playerAt(table, seat) as unknown as { chips: number };

/** Whether a game has a stake or a buy-in, so that its matches may hold chips. */
export const usesBank = ({ definition }: Game): boolean =>
  Boolean(definition.stake ?? definition.buyIn);

/** Whether a match with these terms holds chips. One whose stake is 0 does not. */
export const playsForChips = ({ definition }: Game, { rules }: Terms): boolean =>
  definition.buyIn !== undefined || (definition.stake?.(rules) ?? 0) > 0;

/** The smallest, largest and default buy-in of a cash table. Undefined for any other game. */
export const buyInRange = ({ game, terms }: Table) => game.definition.buyIn?.(terms.rules);

/** Whether a seat at a cash table has nothing left to play with. */
export const isBroke = (table: Table, seat: number): boolean =>
  table.game.definition.buyIn !== undefined && holderAt(table, seat).banked === 0;

function pay(draft: Draft, kind: Payment["kind"], seat: number, amount: number): void {
  if (!Number.isSafeInteger(amount)) throw new RangeError(`${amount} is not a number of chips`);
  if (amount === 0) return;
  const holder = holderAt(draft, seat);
  holder.banked += amount;
  if (holder.banked < 0) throw new RangeError(`Seat ${seat} would have ${holder.banked} chips`);
  draft.payments.push({ kind, seat, user: holder.user, amount });
}

/** Refuses a buy-in that the table does not allow. */
export function checkBuyIn(table: Table, amount: number | undefined): Refusal | undefined {
  if (amount === undefined) return undefined;
  const range = buyInRange(table);
  const problem = "buyIn: this game has no buy-in.";
  if (!range) return because("bad-option", { field: "buyIn", problem });
  if (Number.isInteger(amount) && amount >= range.min && amount <= range.max) return undefined;
  return because("bad-buy-in", { min: range.min, max: range.max });
}

/** The stake or the buy-in that a new seat takes from a wallet. */
export function priceOfSeat(table: Table, amount?: number): number {
  const range = buyInRange(table);
  return range
    ? (amount ?? range.default)
    : (table.game.definition.stake?.(table.terms.rules) ?? 0);
}

/** Takes a new seat's stake or buy-in from the bank. */
export function buyIn(draft: Draft, seat: number, amount: number | undefined): void {
  const chips = priceOfSeat(draft, amount);
  pay(draft, "buy-in", seat, chips);
  if (buyInRange(draft)) stackAt(draft, seat).chips = chips;
}

/** The ledger holds chips by seat, so they pass through the wallet when their holder changes seats. */
export function moveChips(draft: Draft, from: number, to: number, moveHolder: () => void): void {
  const { banked } = holderAt(draft, from);
  pay(draft, "refund", from, -banked);
  moveHolder();
  pay(draft, "buy-in", to, banked);
}

/** Takes more chips from the bank now. A seat that is in a round gets them when it ends. */
export function topUp(draft: Draft, seat: number, amount: number): void {
  pay(draft, "buy-in", seat, amount);
  const holder = holderAt(draft, seat);
  if (holder.inRound) holder.topUp += amount;
  else stackAt(draft, seat).chips += amount;
  announce(draft, "toppedUp", { seat, amount });
}

/** Records each seat's win or loss at a cash table. Throws if the rules changed the total. */
export function settleRound(draft: Draft): void {
  if (!draft.game.definition.buyIn) return;
  let difference = 0;
  for (const seat of heldSeats(draft)) {
    const holder = holderAt(draft, seat);
    const stack = stackAt(draft, seat);
    stack.chips += holder.topUp;
    holder.topUp = 0;
    difference += stack.chips - holder.banked;
    pay(draft, "result", seat, stack.chips - holder.banked);
  }
  if (difference !== 0) throw new Error(`The seats' chips are out by ${difference} after a round`);
}

/** Splits all the stakes evenly among some seats. Odd chips go one each to the first of them. */
export function shareStakes(draft: Draft, recipients: readonly number[]): void {
  if (!draft.game.definition.stake || recipients.length === 0) return;
  const seats = heldSeats(draft);
  const pool = seats.reduce((sum, seat) => sum + holderAt(draft, seat).banked, 0);
  for (const seat of seats) {
    const place = recipients.indexOf(seat);
    const odd = place < pool % recipients.length ? 1 : 0;
    const share = place < 0 ? 0 : Math.floor(pool / recipients.length) + odd;
    pay(draft, "result", seat, share - holderAt(draft, seat).banked);
  }
}

/** Returns all of a seat's chips in this match to their owner. */
export function payOut(draft: Draft, seat: number, kind: "cash-out" | "refund"): void {
  const holder = holderAt(draft, seat);
  // A seat with no chips left still gets a closing ledger entry, which its receipt needs.
  if (playsForChips(draft.game, draft.terms) && holder.banked === 0)
    draft.payments.push({ kind, seat, user: holder.user, amount: 0 });
  pay(draft, kind, seat, -holder.banked);
  holder.topUp = 0;
}
