import { type Card, fullDeck } from "facedown/kits/cards";
import type { Happening } from "./happenings.ts";
import { fromButton, nextPositions } from "./positions.ts";
import { takenSeats } from "./seating.ts";
import {
  chipsOf,
  clockwise,
  duesOf,
  type Hand,
  type Player,
  putIn,
  seatAt,
  type Table,
} from "./state.ts";

/** A stack, less an ante that everyone pays. */
function spareChips(table: Table, seat: number): number {
  const { ante, antePaidBy } = table.stakes;
  return Math.max(0, seatAt(table, seat).chips - (antePaidBy === "everyone" ? ante : 0));
}

/** A short stack pays dead money only from what it has over a big blind. */
function entryFor(table: Table, seat: number): Player["entry"] {
  const { smallBlind, bigBlind } = table.stakes;
  const { missed } = duesOf(table, seat);
  const spare = spareChips(table, seat);
  return {
    live: missed === "small" ? 0 : Math.min(bigBlind, spare),
    dead: missed === "big" ? 0 : Math.min(smallBlind, Math.max(0, spare - bigBlind)),
    posted: false,
  };
}

/**
 * Starts a hand for the seats with chips, and waits for the blinds. From the front of `deck`, each
 * player gets two cards at once, starting left of the button; the next five are the board.
 * The button starts at the lowest of them and moves by itself, and some who have missed blinds may
 * be left out. If `button` places it instead, everyone is dealt in.
 */
export function startHand(table: Table, deck: readonly Card[], button?: number): void {
  if (table.hand) throw new Error("A hand is already in play");
  const ready = takenSeats(table).filter((seat) => seatAt(table, seat).chips > 0);
  if (ready.length < 2) throw new Error("A hand needs two players who have chips");
  if (button !== undefined && !ready.includes(button)) {
    throw new RangeError(`Seat ${button} cannot have the button: it is not in this hand`);
  }
  const { seats, entrants, placed } =
    button === undefined
      ? nextPositions(table, ready)
      : { seats: ready, entrants: [] as number[], placed: fromButton(ready, button) };
  const needed = 2 * seats.length + 5;
  const cards = deck.slice(0, needed);
  if (fullDeck().filter((card) => cards.includes(card)).length < needed) {
    throw new RangeError(`A hand for ${seats.length} needs a deck of ${needed} different cards`);
  }

  const players = seats.map(
    (seat): Player => ({ seat, bet: 0, paid: 0, actedAt: null, out: false, shown: [] }),
  );
  for (const player of players) {
    if (entrants.includes(player.seat)) player.entry = entryFor(table, player.seat);
  }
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
  const { smallBlind, bigBlind } = table.stakes;
  const spare = spareChips(table, player.seat);
  if (player.seat === hand.bigBlindSeat) return Math.min(bigBlind, spare);
  if (player.seat === hand.smallBlindSeat) return Math.min(smallBlind, spare);
  return player.entry?.posted === false ? player.entry.live + player.entry.dead : 0;
}

/** Posts what `blindDue` names. */
export function postBlind(table: Table, hand: Hand, player: Player): Happening[] {
  const { seat, entry } = player;
  if (!entry) {
    const amount = blindDue(table, hand, player);
    putIn(table, player, amount);
    return [{ type: seat === hand.bigBlindSeat ? "bigBlind" : "smallBlind", seat, amount }];
  }
  entry.posted = true;
  seatAt(table, seat).chips -= entry.dead;
  hand.dead += entry.dead;
  putIn(table, player, entry.live);
  const posts = [
    { type: "deadBlind", seat, amount: entry.dead },
    { type: "extraBlind", seat, amount: entry.live },
  ] as const;
  return posts.filter(({ amount }) => amount > 0);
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
  for (const { seat, bet, entry } of table.hand.players) {
    const amount = bet + (entry?.posted ? entry.dead : 0);
    if (amount > 0) happenings.push({ type: "returned", seat, amount });
    seatAt(table, seat).chips += amount;
  }
  clearHand(table);
  return happenings;
}
