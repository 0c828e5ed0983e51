import { bestFive, type Card, rankHand } from "facedown/kits/cards";
import type { Happening, Share } from "./happenings.ts";
import { contenders, type Hand, type Player, seatAt, type Table } from "./state.ts";

/** Chips in the middle, and the seats that can win them, from the left of the button. */
export interface Pot {
  amount: number;
  seats: number[];
}

/** All that the hand has taken from the stacks, with the bets of this street. */
export const potTotal = ({ hand }: Table): number =>
  hand ? hand.players.reduce((sum, { bet, paid }) => sum + bet + paid, hand.dead) : 0;

/** The main pot and then each side pot, without the bets of this street. */
export function pots({ hand }: Table): Pot[] {
  if (!hand) return [];
  const live = contenders(hand);
  const levels = [...new Set(live.map(({ paid }) => paid))].sort((a, b) => a - b);
  const chipsUpTo = (level: number) =>
    hand.players.reduce((sum, { paid }) => sum + Math.min(paid, level), hand.dead);
  let below = 0;
  return levels.flatMap((level, index) => {
    // The last pot also takes what folded players paid above it, so nothing is stranded.
    const amount = chipsUpTo(index === levels.length - 1 ? Infinity : level) - below;
    below += amount;
    const seats = live.filter(({ paid }) => paid >= level).map(({ seat }) => seat);
    return amount > 0 ? [{ amount, seats }] : [];
  });
}

function bestOf(board: Card[], { shown }: Player): Share["best"] {
  if (shown.length === 0) return null;
  const cards = bestFive([...board, ...shown]);
  return { kind: rankHand(cards).kind, cards };
}

function winnersAmong(board: Card[], claimants: Player[]): Player[] {
  if (claimants.length === 1) return claimants;
  const strengths = claimants.map(({ shown }) => rankHand([...board, ...shown]).strength);
  const top = Math.max(...strengths);
  return claimants.filter((_, index) => strengths[index] === top);
}

/** Pays each pot, main pot first. It reads only cards that were shown. */
export function payPots(table: Table, hand: Hand): Happening[] {
  let previous = { winners: "", oddChips: 0 };
  // With no small blind, a big blind that nobody calls wins a pot of nothing.
  const nothing = { amount: 0, seats: contenders(hand).map(({ seat }) => seat) };
  const all = potTotal(table) > 0 ? pots(table) : [nothing];
  const happenings = all.map(({ amount, seats }): Happening => {
    const claimants = hand.players.filter(({ seat }) => seats.includes(seat));
    const winners = winnersAmong(hand.board, claimants);
    const count = winners.length;
    const oddChips = amount % count;
    const who = winners.map(({ seat }) => seat).join();
    // Where the same players split several pots, none gets a second odd chip before each has one.
    const given = who === previous.winners ? previous.oddChips : 0;
    previous = { winners: who, oddChips: (given + oddChips) % count };

    const shares = winners.map((winner, place): Share => {
      const odd = (place - given + count) % count < oddChips ? 1 : 0;
      const won = (amount - oddChips) / count + odd;
      seatAt(table, winner.seat).chips += won;
      return { seat: winner.seat, amount: won, best: bestOf(hand.board, winner) };
    });
    return { type: "won", amount, shares };
  });
  for (const player of hand.players) player.paid = 0;
  hand.dead = 0;
  hand.stage = "paid";
  return happenings;
}
