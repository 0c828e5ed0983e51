import type { Happening } from "./happenings.ts";
import { potTotal } from "./pots.ts";
import {
  chipsOf,
  clockwise,
  contenders,
  type Hand,
  type Player,
  putIn,
  type Table,
} from "./state.ts";

/** The totals for the street that a player may raise to, both included. */
export interface RaiseRange {
  min: number;
  max: number;
}

const rivalsOf = (hand: Hand, player: Player) =>
  contenders(hand).filter((other) => other !== player);

/** The most that any rival could have in on this street. */
const reachOfRivals = (table: Table, hand: Hand, player: Player): number =>
  Math.max(0, ...rivalsOf(hand, player).map((rival) => rival.bet + chipsOf(table, rival)));

const hasRivalWithChips = (table: Table, hand: Hand, player: Player): boolean =>
  rivalsOf(hand, player).some((rival) => chipsOf(table, rival) > 0);

/** What a call would add: 0 when a check is free, and at most the player's stack. */
export function priceToCall(table: Table, hand: Hand, player: Player): number {
  // Against all-in hands alone, the part of the big blind that nobody posted is not owed.
  const target = hasRivalWithChips(table, hand, player)
    ? hand.toMatch
    : reachOfRivals(table, hand, player);
  return Math.min(Math.max(0, target - player.bet), chipsOf(table, player));
}

/** What a player may raise to, or a sentence that says why they may not. */
export function raiseRange(table: Table, hand: Hand, player: Player): RaiseRange | string {
  const max = player.bet + chipsOf(table, player);
  if (max <= hand.toMatch) return "You have too few chips to raise.";
  if (reachOfRivals(table, hand, player) <= hand.toMatch) {
    return "Nobody has the chips to answer a raise.";
  }
  // Measured from the player's own last action, so that short all-ins add up.
  if (player.actedAt !== null && hand.toMatch - player.actedAt < hand.minRaise) {
    return "An all-in for less than a full raise does not let you raise again.";
  }
  return { min: Math.min(hand.toMatch + hand.minRaise, max), max };
}

/** Bets or raises to a total that `raiseRange` allows. */
export function raiseTo(table: Table, hand: Hand, player: Player, to: number): Happening {
  const type = hand.toMatch === 0 ? "bet" : "raise";
  const amount = to - player.bet;
  putIn(table, player, amount);
  hand.minRaise = Math.max(hand.minRaise, to - hand.toMatch);
  hand.toMatch = to;
  hand.aggressor = player.seat;
  return { type, seat: player.seat, amount, to };
}

/** Gives the turn to the first player after `seat` who has a decision, if there is one. */
export function passTurn(table: Table, hand: Hand, seat: number): void {
  const hasDecision = (player: Player) =>
    !player.out &&
    chipsOf(table, player) > 0 &&
    (priceToCall(table, hand, player) > 0 ||
      (player.actedAt === null && hasRivalWithChips(table, hand, player)));
  hand.turn = clockwise(hand.players, seat).find(hasDecision)?.seat ?? null;
}

/** Ends a round of betting: what nobody called goes back, and the rest goes to the middle. */
export function collectBets(table: Table, hand: Hand): Happening[] {
  const happenings: Happening[] = [];
  const [top, second] = hand.players.toSorted((a, b) => b.bet - a.bet);
  if (top && second && top.bet > second.bet) {
    happenings.push({ type: "returned", seat: top.seat, amount: top.bet - second.bet });
    putIn(table, top, second.bet - top.bet);
  }
  for (const player of hand.players) {
    player.paid += player.bet;
    player.bet = 0;
    player.actedAt = null;
  }
  hand.toMatch = 0;
  hand.minRaise = table.stakes.bigBlind;
  hand.stage = "collected";
  return [...happenings, { type: "collected", pot: potTotal(table) }];
}
