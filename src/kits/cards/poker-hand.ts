import phe from "phe";
import { assertCards, type Card } from "./card.ts";

/** The kinds of poker hand, best first. */
export const HAND_KINDS = [
  "straight flush",
  "four of a kind",
  "full house",
  "flush",
  "straight",
  "three of a kind",
  "two pair",
  "one pair",
  "high card",
] as const;

/** A kind of poker hand. */
export type HandKind = (typeof HAND_KINDS)[number];

/** How good a poker hand is. */
export interface HandRank {
  kind: HandKind;
  /** From 1 to 7,462. The higher one wins, and equal ones tie. */
  strength: number;
}

const DISTINCT_HANDS = 7462;

/** Ranks the best five of five to seven cards. Throws on junk and on duplicates. */
export function rankHand(cards: readonly Card[]): HandRank {
  if (cards.length < 5 || cards.length > 7) {
    throw new RangeError(`A poker hand is ranked from 5 to 7 cards, not ${cards.length}`);
  }
  // phe returns a wrong answer for these, without a word.
  assertCards(cards);
  // phe numbers the suits the other way round, which changes no hand's rank.
  const value = phe.evaluateCardCodes([...cards]);
  return {
    kind: HAND_KINDS[phe.handRank(value)] as HandKind,
    strength: DISTINCT_HANDS + 1 - value,
  };
}

/** The five that make the best hand, in the order given. Among equals, earlier cards are kept. */
export function bestFive(cards: readonly Card[]): Card[] {
  const { strength } = rankHand(cards);
  let kept = [...cards];
  for (let position = cards.length - 1; kept.length > 5; position--) {
    const without = kept.toSpliced(position, 1);
    if (rankHand(without).strength === strength) kept = without;
  }
  return kept;
}
