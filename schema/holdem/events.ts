import { args } from "facedown";
import type { Card, HandKind } from "facedown/kits/cards";

/** A player at the start of a hand, before antes and blinds. */
export interface Entrant {
  seat: number;
  name: string;
  chips: number;
}

/** Chips that a player put in. `amount` is what was added just then. */
export interface Wager {
  seat: number;
  amount: number;
  allIn: boolean;
}

/** One winner's part of a pot. */
export interface Share {
  seat: number;
  amount: number;
  /** The winning five cards, or null if the winner did not have to show. */
  best: { kind: HandKind; cards: Card[] } | null;
}

/** What happens at a hold'em table. Everyone gets all of these but `hole`. */
export const events = {
  newHand: args<{ round: number; button: number; players: Entrant[] }>(),
  /** `seat` did not post its blind, so the hand is not dealt. */
  calledOff: args<{ seat: number }>(),
  ante: args<Wager>(),
  smallBlind: args<Wager>(),
  bigBlind: args<Wager>(),
  /** The big blind of a newcomer, or of someone who missed it. It counts as their bet. */
  extraBlind: args<Wager>(),
  /** A small blind that was missed. It goes straight into the pot. */
  deadBlind: args<{ seat: number; amount: number }>(),
  /** `seat` waits for the big blind, and is no longer in this hand. The button may move. */
  dealtOut: args<{ seat: number }>(),
  /** The seats in the order that they were dealt to. */
  dealt: args<{ seats: number[] }>(),
  /** Only for its own seat. */
  hole: args<{ seat: number; cards: Card[] }>(),
  fold: args<{ seat: number }>(),
  check: args<{ seat: number }>(),
  call: args<Wager>(),
  bet: args<Wager & { to: number }>(),
  raise: args<Wager & { to: number }>(),
  /** A bet that nobody called, or the blind of a hand that was called off. */
  returned: args<{ seat: number; amount: number }>(),
  /** A round of betting is over, and its bets are in the middle. */
  collected: args<{ pot: number }>(),
  board: args<{ street: "flop" | "turn" | "river"; cards: Card[] }>(),
  show: args<{ seat: number; cards: Card[] }>(),
  muck: args<{ seat: number }>(),
  /** One for each pot: `pot` is 0 for the main one, and `pots` is how many there are. */
  won: args<{ pot: number; pots: number; amount: number; shares: Share[] }>(),
};
