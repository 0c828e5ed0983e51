import type { Happening } from "./happenings.ts";
import { pots } from "./pots.ts";
import {
  chipsOf,
  clockwise,
  contenders,
  type Hand,
  holeCards,
  type Player,
  type Table,
} from "./state.ts";

/** Who has yet to show, in order: from the last to bet on this street, else left of the button. */
export function yetToShow(hand: Hand): Player[] {
  // The last player in the hand wins unseen.
  if (contenders(hand).length === 1) return [];
  const order = clockwise(hand.players, hand.aggressor === null ? hand.button : hand.aggressor - 1);
  return order.filter(({ out, shown }) => !out && shown.length === 0);
}

/** Turns a player's cards up. */
export function show(table: Table, player: Player): Happening {
  player.shown = holeCards(table, player.seat);
  return { type: "show", seat: player.seat, cards: [...player.shown] };
}

/**
 * Gives the turn to the next player to show, unless they have no choice: they are all in, or a pot
 * would be left to nobody. No card is looked at, so being asked gives nothing away.
 */
export function askNextToShow(table: Table, hand: Hand): void {
  const [next] = yetToShow(hand);
  const mayMuck =
    next !== undefined &&
    chipsOf(table, next) > 0 &&
    pots(table).every(({ seats }) => seats.some((seat) => seat !== next.seat));
  hand.turn = mayMuck ? next.seat : null;
}
