import type { Plain, PlayerOf, Sight } from "facedown";
import { cardData } from "facedown/kits/abilities";
import type { Cards, Printed } from "../../../schema/dynasty/cards.ts";
import type { Card } from "../../../schema/dynasty/state.ts";
import type { Dynasty } from "../../../schema/dynasty.ts";

/** A card as a seat sees it. */
export type Seen = Plain<Card>;

/** One seat, with its cards in play. */
export interface Side extends PlayerOf<Dynasty> {
  inPlay: Seen[];
  personalities: Seen[];
  /** Unbowed personalities at home, strongest first. */
  ready: Seen[];
  standing: number;
}

/** A sight, sorted for making decisions. */
export interface Outlook extends Sight<Dynasty> {
  cards: Cards;
  me: Side;
  foe: Side;
  printed(card: Seen): Printed;
  /** The values on offer for one argument of a move: none if the move is not on offer. */
  offered<T = number>(move: string, argument: string): T[];
}

/** Sorts a sight into the two sides. */
export function outlookOf(cards: Cards, sight: Sight<Dynasty>): Outlook {
  const printed = ({ name }: Seen) => cardData(cards, name);
  const side = (seat: number): Side => {
    const player = sight.view.seats[seat] as PlayerOf<Dynasty>;
    const inPlay = Object.values(sight.view.battlefield).filter((card) => card.seat === seat);
    const personalities = inPlay
      .filter((card) => printed(card).type === "personality")
      .sort((a, b) => b.force - a.force);
    const ready = personalities.filter(({ bowed, assigned }) => !bowed && assigned < 0);
    const standing = player.provinces.filter(({ fallen }) => !fallen).length;
    return { ...player, inPlay, personalities, ready, standing };
  };
  const offered = <T>(move: string, argument: string) => {
    const choice = sight.offers.find(({ name }) => name === move)?.args[argument];
    return (choice?.kind === "one" || choice?.kind === "some" ? choice.of : []) as T[];
  };
  return { ...sight, cards, me: side(sight.seat), foe: side(1 - sight.seat), printed, offered };
}

/** The total of one stat over some cards. */
export function total(cards: readonly Seen[], stat: "force" | "gold"): number {
  return cards.reduce((sum, card) => sum + card[stat], 0);
}

/** The first of the items with the highest score. */
export function best<T>(items: readonly T[], score: (item: T) => number): T | undefined {
  return items.toSorted((a, b) => score(b) - score(a))[0];
}
