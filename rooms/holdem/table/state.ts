import type { Card } from "facedown/kits/cards";

/** How many seats a table can have. */
export const MOST_SEATS = 10;

/** What it costs to play a hand, in whole chips. */
export interface Stakes {
  smallBlind: number;
  bigBlind: number;
  ante: number;
  antePaidBy: "everyone" | "bigBlind";
}

/** A place at the table. Seats count from 0, clockwise. */
export interface Seat {
  taken: boolean;
  /** The stack, without what is bet or in the pot. */
  chips: number;
}

/** A seat's part in one hand. */
export interface Player {
  seat: number;
  /** In front of the player, on this street. */
  bet: number;
  /** Already in the pot. It sets how much the player can win from each of the others. */
  paid: number;
  /** The bet to match after the player last acted on this street, or null before they have. */
  actedAt: number | null;
  /** Folded or mucked. */
  out: boolean;
  /** Empty until the cards are turned up. */
  shown: Card[];
  /** Missed blinds to post before the deal. Only the `live` part counts as a bet. */
  entry?: { live: number; dead: number; posted: boolean };
}

/** What stands between a seat and its next hand. */
export interface Dues {
  /** The blinds that it has missed. A newcomer owes only the big one. */
  missed: "small" | "big" | "both" | null;
  /** Its player would rather wait for the big blind than post them. */
  waits: boolean;
  /** It let the time for its blind run out, and the hand has not been dealt since. */
  late: boolean;
}

/** A round of betting. */
export type Street = "preflop" | "flop" | "turn" | "river";

/** How far a hand has come. A hand that is won by folds ends in the phase that it was in. */
export type Phase = "blinds" | Street | "showdown";

/** The public side of the hand in play. */
export interface Hand {
  phase: Phase;
  /** Within a phase: players decide, then the bets are in the middle, then the pots are paid. */
  stage: "open" | "collected" | "paid";
  button: number;
  /** It is -1 if the player whose turn it was to post it is not in the hand. */
  smallBlindSeat: number;
  bigBlindSeat: number;
  /** The seat whose turn that was. Absent if the caller placed the button: no blind is missed then. */
  smallBlindSpot?: number;
  /** Clockwise from the left of the button, which comes last. */
  players: Player[];
  board: Card[];
  /** The seat that is to bet, or to show or muck. */
  turn: number | null;
  /** The total to match on this street. */
  toMatch: number;
  /** The size of the last full bet or raise on this street. */
  minRaise: number;
  /** Who last bet or raised on this street. */
  aggressor: number | null;
  /** The big blind's ante and missed small blinds: part of the main pot, and nobody's stake in it. */
  dead: number;
}

/** A whole table as plain data, which the functions of this module change in place. */
export interface Table {
  stakes: Stakes;
  seats: Seat[];
  /** Where the button and the blinds were in the last hand dealt. */
  last: Pick<Hand, "button" | "bigBlindSeat" | "smallBlindSpot"> | null;
  /** By seat, whether or not it is taken. */
  dues?: Dues[];
  hand: Hand | null;
  /** All that is hidden. Everything else may be shown to anyone. */
  secrets: {
    /** The cards of this hand that are still to come. */
    deck: Card[];
    /** By seat. A folded or mucked hand is erased at once. */
    hole: Card[][];
  };
}

/** Throws unless the table has such a seat. */
export function seatAt(table: Table, seat: number): Seat {
  const found = table.seats[seat];
  if (!found) throw new RangeError(`There is no seat ${seat} at a table of ${table.seats.length}`);
  return found;
}

/** The dues of a seat that owes nothing. */
export const noDues = (): Dues => ({ missed: null, waits: false, late: false });

/** What a seat owes. */
export const duesOf = (table: Table, seat: number): Dues => table.dues?.[seat] ?? noDues();

/** Changes part of what a seat owes. */
export function setDues(table: Table, seat: number, change: Partial<Dues>): void {
  table.dues = table.seats.map((_, at) => ({ ...duesOf(table, at), ...(at === seat && change) }));
}

/** The stack behind a player. */
export const chipsOf = (table: Table, player: Player): number => seatAt(table, player.seat).chips;

/** Those who have neither folded nor mucked, from the left of the button. */
export const contenders = (hand: Hand): Player[] => hand.players.filter((player) => !player.out);

/** Players in the order of play, from the first after a seat and round to that seat itself. */
export function clockwise<T extends { seat: number }>(players: readonly T[], after: number): T[] {
  const place = ({ seat }: T) => (seat > after ? seat : seat + MOST_SEATS);
  return players.toSorted((a, b) => place(a) - place(b));
}

/** Moves chips from a player's stack to their bet, or back if `amount` is negative. */
export function putIn(table: Table, player: Player, amount: number): void {
  seatAt(table, player.seat).chips -= amount;
  player.bet += amount;
}

/** A seat's own two cards, or none if it holds none. Secret. */
export const holeCards = (table: Table, seat: number): Card[] => [
  ...(table.secrets.hole[seat] ?? []),
];

/** Takes a player out of the hand, and their cards out of the state. */
export function discard(table: Table, player: Player): void {
  player.out = true;
  table.secrets.hole[player.seat] = [];
}
