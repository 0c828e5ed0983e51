import { type Card, fullDeck } from "facedown/kits/cards";
import type { Happening } from "./happenings.ts";
import { takenSeats } from "./seating.ts";
import { chipsOf, clockwise, type Hand, type Player, putIn, seatAt, type Table } from "./state.ts";

const seatAfter = (seats: number[], seat: number): number =>
  seats.find((other) => other > seat) ?? Math.min(...seats);

function positions(seats: number[], button: number) {
  const smallBlindSeat = seats.length === 2 ? button : seatAfter(seats, button);
  return { button, smallBlindSeat, bigBlindSeat: seatAfter(seats, smallBlindSeat) };
}

function nextPositions({ last }: Table, seats: number[]) {
  const next = positions(seats, seatAfter(seats, last?.button ?? -1));
  // A newcomer, or the change to heads-up, can bring the big blind back to where it just was.
  if (next.bigBlindSeat !== last?.bigBlindSeat) return next;
  return positions(seats, seatAfter(seats, next.button));
}

/**
 * Starts a hand for the seats with chips, and waits for the blinds. From the front of `deck`, each
 * player gets two cards at once, starting left of the button; the next five are the board.
 * The button starts at the lowest of them and moves by itself, unless `button` places it.
 */
export function startHand(table: Table, deck: readonly Card[], button?: number): void {
  if (table.hand) throw new Error("A hand is already in play");
  const seats = takenSeats(table).filter((seat) => seatAt(table, seat).chips > 0);
  if (seats.length < 2) throw new Error("A hand needs two players who have chips");
  if (button !== undefined && !seats.includes(button)) {
    throw new RangeError(`Seat ${button} cannot have the button: it is not in this hand`);
  }
  const needed = 2 * seats.length + 5;
  const cards = deck.slice(0, needed);
  if (fullDeck().filter((card) => cards.includes(card)).length < needed) {
    throw new RangeError(`A hand for ${seats.length} needs a deck of ${needed} different cards`);
  }

  const placed = button === undefined ? nextPositions(table, seats) : positions(seats, button);
  const players = seats.map(
    (seat): Player => ({ seat, bet: 0, paid: 0, actedAt: null, out: false, shown: [] }),
  );
  table.secrets = { deck: cards, hole: table.seats.map(() => []) };
  table.hand = {
    phase: "blinds",
    stage: "open",
    ...placed,
    players: clockwise(players, placed.button),
    board: [],
    turn: null,
    // A short big blind does not make the hand cheaper for the others.
    toMatch: table.stakes.bigBlind,
    minRaise: table.stakes.bigBlind,
    aggressor: null,
    dead: 0,
  };
}

/**
 * The blind that a player has yet to post, or 0. A short stack pays an ante that everyone pays
 * before its blind, and the big blind's own ante after it.
 */
export function blindDue(table: Table, hand: Hand, player: Player): number {
  if (hand.phase !== "blinds" || player.bet > 0) return 0;
  const { smallBlind, bigBlind, ante, antePaidBy } = table.stakes;
  const spare = Math.max(0, chipsOf(table, player) - (antePaidBy === "everyone" ? ante : 0));
  if (player.seat === hand.bigBlindSeat) return Math.min(bigBlind, spare);
  return player.seat === hand.smallBlindSeat ? Math.min(smallBlind, spare) : 0;
}

/** Takes the antes. They wait for the deal, so that a hand that is called off has taken none. */
export function takeAntes(table: Table, hand: Hand): Happening[] {
  const everyone = table.stakes.antePaidBy === "everyone";
  return hand.players.flatMap((player): Happening[] => {
    const amount = Math.min(table.stakes.ante, chipsOf(table, player));
    if (amount === 0 || !(everyone || player.seat === hand.bigBlindSeat)) return [];
    seatAt(table, player.seat).chips -= amount;
    if (everyone) player.paid += amount;
    else hand.dead += amount;
    return [{ type: "ante", seat: player.seat, amount }];
  });
}

/** Forgets the hand and its cards. */
export function clearHand(table: Table): void {
  table.hand = null;
  table.secrets = { deck: [], hole: [] };
}

/**
 * Calls off a hand that is not yet dealt, as when a blind sits out. Posted blinds go back, and the
 * next `startHand` places the button as if this one had never started.
 */
export function callOff(table: Table): Happening[] {
  if (table.hand?.phase !== "blinds") throw new Error("Only an undealt hand can be called off");
  const happenings: Happening[] = [];
  for (const player of table.hand.players.filter(({ bet }) => bet > 0)) {
    happenings.push({ type: "returned", seat: player.seat, amount: player.bet });
    putIn(table, player, -player.bet);
  }
  clearHand(table);
  return happenings;
}
