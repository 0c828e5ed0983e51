import type { Entry } from "./catalogue.ts";

/** Something that is held and then used. The game says what `use` is given. */
export interface Item<Args extends unknown[]> extends Entry {
  /** Lower resolves first. By default 50. */
  priority?: number;
  use(...args: Args): void;
}

const USUAL_PRIORITY = 50;

/** Puts plays in the order in which they resolve. Those of equal priority keep the order given. */
export function byPriority<Play extends { item: Entry & { priority?: number } }>(
  plays: readonly Play[],
): Play[] {
  const priority = ({ item }: Play) => item.priority ?? USUAL_PRIORITY;
  return plays.toSorted((a, b) => priority(a) - priority(b));
}
