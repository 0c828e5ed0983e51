// Reading hands the way that a dealer would call them.
import { type Card, rankHand, rankOf } from "facedown/kits/cards";

const RANKS = "two three four five six seven eight nine ten jack queen king ace".split(" ");

const several = (rank = "") => (rank === "six" ? "sixes" : `${rank}s`);

const sameRank = (hand: Card[], card: Card) =>
  hand.filter((other) => rankOf(other) === rankOf(card)).length;

/** A hand in the order in which its cards count: sets first, then from high to low. */
export function arranged(hand: Card[]): Card[] {
  const sorted = hand.toSorted((a, b) => sameRank(hand, b) - sameRank(hand, a) || b - a);
  const isWheel = sorted.map(rankOf).join() === "14,5,4,3,2";
  return isWheel ? [...sorted.slice(1), ...sorted.slice(0, 1)] : sorted;
}

/** The cards that make a hand what it is. */
export function making(hand: Card[]): Card[] {
  if (rankHand(hand).kind === "high card") return arranged(hand).slice(0, 1);
  const sets = hand.filter((card) => sameRank(hand, card) > 1);
  return sets.length > 0 ? sets : hand;
}

/** Why one hand beat the other, or that neither did. */
export function verdict(winner: Card[], loser: Card[]): string {
  const [high, low] = [rankHand(winner).kind, rankHand(loser).kind];
  if (high !== low) return `${high} beats ${low}`;
  const theirs = arranged(loser).map(rankOf);
  const ours = arranged(winner).map(rankOf);
  const at = ours.findIndex((rank, position) => rank !== theirs[position]);
  if (at < 0) return `${high} each, and no card is higher`;
  const [higher, lower] = [ours, theirs].map((ranks) => RANKS[(ranks[at] ?? 0) - 2] ?? "");
  if (ours.filter((rank) => rank === ours[at]).length > 1) {
    return `${high} each: ${several(higher)} beat ${several(lower)}`;
  }
  const kicker = at >= making(winner).length ? ", and the kicker decides" : "";
  return `${high} each${kicker}: ${higher} beats ${lower}`;
}
