import { applyWild, type Card, numberOf } from "./cards.ts";

/** A centre card or a build, with any wild cards that were played on it. It is never split. */
export interface Pile {
  cards: Card[];
  /** What it counts as; 0 for a wild card that lies by itself, which no group can include. */
  value: number;
}

/** A wild card played on the pile at an index of the centre. */
export interface WildPlay {
  card: Card;
  pile: number;
}

/** A card lying by itself in the centre. */
export function pileOf(card: Card): Pile {
  return { cards: [card], value: numberOf(card) };
}

/** The wild cards that lie by themselves in the centre. */
export function looseWilds(centre: readonly Pile[]): Card[] {
  return centre.flatMap((pile) => (pile.value === 0 ? pile.cards : []));
}

/** The piles at these indexes of the centre, in the order given. */
export function pilesAt(centre: readonly Pile[], indexes: readonly number[]): Pile[] {
  return indexes.flatMap((index) => centre[index] ?? []);
}

/** What some piles add up to. */
export function totalOf(piles: readonly Pile[]): number {
  return piles.reduce((total, pile) => total + pile.value, 0);
}

/** Whether taking the piles at these indexes clears the centre. Loose wild cards do not count. */
export function clears(centre: readonly Pile[], taken: readonly number[]): boolean {
  return centre.every((pile, index) => pile.value === 0 || taken.includes(index));
}

/**
 * A copy of the centre with these wild cards played. One that came from the centre leaves an empty
 * pile behind, so that an index means the same pile for the whole turn.
 */
export function withWilds(centre: readonly Pile[], wilds: readonly WildPlay[]): Pile[] {
  const piles = centre.map((pile) => ({
    cards: pile.cards.filter((card) => !wilds.some((wild) => wild.card === card)),
    value: pile.value,
  }));
  for (const { card, pile: index } of wilds) {
    const pile = piles[index];
    const value = pile && applyWild(card, pile.value);
    if (!pile || !value) throw new RangeError(`Card ${card} cannot be played on pile ${index}.`);
    pile.cards.push(card);
    pile.value = value;
  }
  return piles;
}
