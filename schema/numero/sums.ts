import { applyWild, type Card, HIGHEST } from "./cards.ts";

/** A set of totals from 0 to the highest card, with one bit for each. */
export type Totals = number;

const EVERY_TOTAL: Totals = (2 << HIGHEST) - 1;
const JUST_ZERO: Totals = 1;

/** The set that holds these totals. */
export function totals(values: readonly number[]): Totals {
  return values.reduce((set, value) => set | plus(JUST_ZERO, value), 0);
}

/** Whether `start`, with any number of `values` added to it, can come to one of the targets. */
export function canReach(start: number, values: readonly number[], targets: Totals): boolean {
  const reached = values.reduce((set, value) => set | plus(set, value), plus(JUST_ZERO, start));
  return (reached & targets) !== 0;
}

/**
 * Whether some of the piles' values add up to one of the targets, given that each wild card may be
 * played once, on any of them and in any order.
 */
export function canReachWithWilds(
  values: readonly number[],
  wilds: readonly Card[],
  targets: Totals,
): boolean {
  if (canReach(0, values, targets)) return true;
  // For each set of wild cards spent, as bits: the totals that the piles so far can make.
  let reached = new Map<number, Totals>([[0, JUST_ZERO]]);
  for (const value of values.filter((value) => value > 0)) {
    const next = new Map(reached);
    for (const outcome of outcomes(value, wilds)) {
      for (const [spent, set] of reached) {
        const grown = spent & outcome.spent ? 0 : plus(set, outcome.value);
        if (grown & targets) return true;
        const both = spent | outcome.spent;
        if (grown) next.set(both, (next.get(both) ?? 0) | grown);
      }
    }
    reached = next;
  }
  return false;
}

/** Each value that a card could take which one pile can be given, with the wild cards it costs. */
function outcomes(value: number, wilds: readonly Card[]): { spent: number; value: number }[] {
  const found = new Map([[value << wilds.length, { spent: 0, value }]]);
  // A map's iterator also visits what is added on the way, which makes this a breadth-first search.
  for (const before of found.values()) {
    wilds.forEach((wild, index) => {
      const spent = before.spent | (1 << index);
      const after = spent === before.spent ? undefined : applyWild(wild, before.value);
      if (after) found.set((after << wilds.length) | spent, { spent, value: after });
    });
  }
  return [...found.values()].filter((outcome) => outcome.value <= HIGHEST);
}

function plus(set: Totals, value: number): Totals {
  // A shift counts modulo 32, so a large value would come round as a small one.
  return value > HIGHEST ? 0 : (set << value) & EVERY_TOTAL;
}
