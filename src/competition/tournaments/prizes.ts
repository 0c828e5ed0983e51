import type { Payment } from "../../engine/draft.ts";
import { RefusedError } from "../../protocol/errors.ts";
import { openBooks, saveBooks } from "../../store/books.ts";
import type { Store } from "../../store/store.ts";
import { changeTournament, type TournamentRow } from "../../store/tournaments.ts";

/** A payment between a tournament and a user, or with null the house. */
export type Due = Omit<Payment, "seat">;

/** Books payments as a match's are booked, under the tournament's id. Throws if a wallet is too low. */
export async function book(store: Store, row: TournamentRow, dues: Due[]): Promise<void> {
  const payments = dues.filter(({ amount }) => amount !== 0).map((due) => ({ ...due, seat: 0 }));
  if (payments.length === 0) return;
  const bill = { match: row.id, step: row.bills + 1, payments };
  const books = await openBooks(store.db, store.startingChips, [bill]);
  const refusal = books.shortfall(bill);
  if (refusal) throw new RefusedError(refusal);
  books.pay(bill);
  await saveBooks(store.db, books);
  await changeTournament(store.db, row.id, { bills: bill.step });
}

/**
 * Splits a pool among players who are given by their places, the best first. Those who tie share their
 * places' prizes, the shares of places that nobody fills go to the rest, and odd chips go to the top.
 */
export function splitPool(pool: number, shares: readonly number[], places: readonly number[]) {
  const total = (from: number, to: number) => shares.slice(from, to).reduce((a, b) => a + b, 0);
  const prizes = places.map((place) => {
    const [from, to] = [places.indexOf(place), places.lastIndexOf(place) + 1];
    return Math.floor((pool * total(from, to)) / (total(0, places.length) * (to - from)));
  });
  const odd = pool - prizes.reduce((sum, prize) => sum + prize, 0);
  return prizes.map((prize, at) => prize + (at < odd ? 1 : 0));
}

/** The payments that turn everyone's fee, and what the house adds, into their prizes. */
export function payOut(entrants: { user: string; prize: number }[], fee: number, added: number) {
  const dues: Due[] = [
    { kind: "buy-in", user: null, amount: added },
    { kind: "result", user: null, amount: -added },
  ];
  for (const { user, prize } of entrants) {
    dues.push(
      { kind: "result", user, amount: prize - fee },
      { kind: "cash-out", user, amount: -prize },
    );
  }
  return dues;
}
