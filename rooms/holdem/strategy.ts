import { type Card, fullDeck, rankHand, rankOf, suitOf } from "facedown/kits/cards";

/** What a player knows when it is their turn to bet. */
export interface Spot {
  hole: readonly Card[];
  board: readonly Card[];
  /** Everything in the middle, with all the bets of this street. */
  pot: number;
  /** The player's own bet on this street so far. */
  bet: number;
  /** What a call would add, or 0 when a check is free. */
  toCall: number;
  /** The totals that the player may raise to, if they may. */
  raise?: { min: number; max: number } | undefined;
  bigBlind: number;
  /** How many others have not folded. */
  opponents: number;
}

/** A move in a round of betting. */
export type Decision = { type: "fold" | "check" | "call" } | { type: "raise"; to: number };

/** Enough to tell good hands from bad. The noise that is left makes the bot harder to read. */
const TRIALS = 48;

/** Roughly how often two cards beat two random ones: 0.85 for aces, 0.33 for three-two. */
function startingEquity(hole: readonly Card[]): number {
  const high = Math.max(...hole.map(rankOf));
  const low = Math.min(...hole.map(rankOf));
  if (high === low) return 0.5 + (high - 2) * 0.029;
  const suited = new Set(hole.map(suitOf)).size === 1;
  return 0.29 + (high - 2) * 0.021 + (low - 2) * 0.0095 + (suited ? 0.03 : 0);
}

/** How often the hand beats a random one by the river, and ties it, found by dealing it out. */
function sampleShowdowns({ hole, board }: Spot, random: () => number) {
  const unseen = fullDeck().filter((card) => !hole.includes(card) && !board.includes(card));
  let wins = 0;
  let ties = 0;
  for (let trial = 0; trial < TRIALS; trial++) {
    const draw = (count: number) =>
      Array.from({ length: count }, () =>
        unseen.splice(Math.floor(random() * unseen.length), 1),
      ).flat();
    const theirs = draw(2);
    const toCome = draw(5 - board.length);
    const strength = (cards: readonly Card[]) => rankHand([...cards, ...board, ...toCome]).strength;
    const lead = strength(hole) - strength(theirs);
    if (lead > 0) wins++;
    if (lead === 0) ties++;
    unseen.push(...theirs, ...toCome);
  }
  return { wins: wins / TRIALS, ties: ties / TRIALS };
}

/** Raises by a part of the pot, and goes all in rather than keep a stack too small to matter. */
function raiseBy(spot: Spot, partOfPot: number): Decision {
  if (!spot.raise) return { type: spot.toCall > 0 ? "call" : "check" };
  const { min, max } = spot.raise;
  const wanted = spot.bet + spot.toCall + Math.round((spot.pot + spot.toCall) * partOfPot);
  const to = Math.max(min, wanted);
  return { type: "raise", to: to > max * 0.6 ? max : to };
}

function beforeTheFlop(spot: Spot, random: () => number): Decision {
  const { toCall, pot, bigBlind, opponents, raise } = spot;
  const equity = startingEquity(spot.hole) + (random() - 0.5) * 0.04;
  const crowd = Math.min(opponents - 1, 6) * 0.012;
  const raised = spot.bet + toCall > bigBlind;
  if (raised && equity > 0.72) return raiseBy(spot, random() < 0.1 ? Infinity : 1);
  if (!raised && equity > 0.54 + crowd) {
    return raiseBy(spot, raise && raise.max <= 12 * bigBlind ? Infinity : 0.8);
  }
  if (toCall === 0) return { type: "check" };
  // The dearer the call, the better the hand that it is likely to meet.
  const respect = Math.min(0.16, 0.04 * Math.log2(1 + toCall / bigBlind));
  const needed = toCall / (pot + toCall) + 0.08 + respect + crowd * 1.5;
  return { type: equity > Math.min(needed, 0.645) ? "call" : "fold" };
}

function afterTheFlop(spot: Spot, random: () => number): Decision {
  const { toCall, pot, bigBlind, opponents } = spot;
  const odds = toCall / (pot + toCall);
  // Beating several hands is harder, and one that bets big is better than a random one.
  const hurdle = 1 + (opponents - 1) * 0.7 + odds * (2 + Math.log2(1 + toCall / bigBlind) * 1.5);
  const { wins, ties } = sampleShowdowns(spot, random);
  const equity = (wins ** hurdle + (wins + ties) ** hurdle) / 2;
  if (equity > 0.9 && random() < 0.1) return raiseBy(spot, Infinity);
  if (toCall === 0) {
    const bluff = random() < 0.2 / opponents;
    return equity > 0.62 || bluff ? raiseBy(spot, 0.5 + random() * 0.3) : { type: "check" };
  }
  if (equity > 0.8 && random() < 0.5) return raiseBy(spot, 0.8);
  return { type: equity > odds ? "call" : "fold" };
}

/** Chooses a legal move. `random` gives numbers from 0 up to 1, and is called up to 200 times. */
export const decide = (spot: Spot, random: () => number): Decision =>
  spot.board.length === 0 ? beforeTheFlop(spot, random) : afterTheFlop(spot, random);
