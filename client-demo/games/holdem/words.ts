import { type Card, rankHand, rankOf } from "facedown/kits/cards";

const RANKS = "two three four five six seven eight nine ten jack queen king ace".split(" ");

const one = (rank = 0) => RANKS[rank - 2];
const several = (rank = 0) => (rank === 6 ? "sixes" : `${one(rank)}s`);

/** What five cards are called at the table, such as "Full house, kings over fives". */
export function handName(five: readonly Card[]): string {
  const ranks = five.map(rankOf);
  const copies = (rank: number) => ranks.filter((other) => other === rank).length;
  const [first, second] = [...new Set(ranks)].sort((a, b) => copies(b) - copies(a) || b - a);
  // In the lowest straight, the ace counts as one.
  const top = first === 14 && second === 5 ? second : first;
  return {
    "straight flush": top === 14 ? "Royal flush" : `Straight flush, ${one(top)} high`,
    "four of a kind": `Four ${several(first)}`,
    "full house": `Full house, ${several(first)} over ${several(second)}`,
    flush: `Flush, ${one(first)} high`,
    straight: `Straight, ${one(top)} high`,
    "three of a kind": `Three ${several(first)}`,
    "two pair": `Two pair, ${several(first)} and ${several(second)}`,
    "one pair": `Pair of ${several(first)}`,
    "high card": `High card, ${one(first)}`,
  }[rankHand(five).kind];
}

/** What a pot is called, by its place among the pots. */
export const potName = (pot: number): string => (pot === 0 ? "Main pot" : `Side pot ${pot}`);
