/**
 * One of the 52 playing cards, as `rank * 4 + suit`. Numeric order is by rank, ace high, then by
 * suit: clubs, diamonds, hearts, spades. It fits a `uint8` field.
 */
export type Card = number;

const RANKS = "23456789TJQKA";
const SUITS = "cdhs";

/** A card's rank, from 2 to 14 for the ace. */
export const rankOf = (card: Card): number => (card >> 2) + 2;

/** A card's suit: 0 clubs, 1 diamonds, 2 hearts, 3 spades. */
export const suitOf = (card: Card): number => card & 3;

/** All 52 cards, lowest first. */
export const fullDeck = (): Card[] => Array.from({ length: 52 }, (_, card) => card);

/** Throws unless every value is a card and none stands twice. */
export function assertCards(cards: readonly unknown[]): void {
  cards.forEach((card, position) => {
    if (typeof card !== "number" || !Number.isInteger(card) || card < 0 || card > 51) {
      throw new RangeError(`${String(card)} is not a card: expected a whole number from 0 to 51`);
    }
    if (cards.indexOf(card) < position) throw new RangeError(`${cardText(card)} appears twice`);
  });
}

/** Reads one card written as rank and suit, such as `"As"` or `"Td"`. */
export function parseCard(text: string): Card {
  const rank = RANKS.indexOf(text.charAt(0).toUpperCase());
  const suit = SUITS.indexOf(text.charAt(1).toLowerCase());
  if (text.length !== 2 || rank < 0 || suit < 0) {
    throw new RangeError(`"${text}" is not a card: expected one of ${RANKS}, then one of ${SUITS}`);
  }
  return rank * 4 + suit;
}

/** Reads distinct cards with spaces between them, such as `"As Kd"`. */
export function parseCards(text: string): Card[] {
  const cards = text.split(/\s+/).filter(Boolean).map(parseCard);
  assertCards(cards);
  return cards;
}

/** Writes a card as `parseCard` reads it. */
export const cardText = (card: Card): string => RANKS.charAt(card >> 2) + SUITS.charAt(card & 3);

/** Writes cards as `parseCards` reads them. */
export const cardsText = (cards: readonly Card[]): string => cards.map(cardText).join(" ");
