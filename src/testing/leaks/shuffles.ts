import type { Chance } from "../../engine/chance.ts";
import type { Revealed } from "../../engine/draft.ts";
import { isIn } from "../../engine/events.ts";
import { positions } from "../../engine/offers.ts";
import { same } from "../../state/plain.ts";
import { show } from "../checks/difference.ts";
import type { Frame } from "../checks/trace.ts";

/** Another outcome for a draw, as a `Redraw`'s order and in words. */
export interface Change {
  order: number[];
  told: string;
}

function addParts(fact: unknown, parts: Set<string>): void {
  parts.add(JSON.stringify(fact));
  if (typeof fact !== "object" || fact === null) return;
  for (const part of Object.values(fact)) addParts(part, parts);
}

/** The places in a shuffle whose items turn up in some facts. It is a guess, to aim changes by. */
function placesIn(items: readonly unknown[], reveals: readonly Revealed[]): number[] {
  const parts = new Set<string>();
  // Later facts may be about the same cards after another shuffle.
  for (const { fact } of reveals) if (parts.size < items.length / 2) addParts(fact, parts);
  return positions(items, (item) => parts.has(JSON.stringify(item)));
}

/** A place near the top or the bottom, as rules deal from one or the other. */
function nearAnEnd(length: number, chance: Chance): number {
  const depth = chance.int(1 + chance.int(1 + chance.int(length)));
  return chance.pick([depth, length - 1 - depth]);
}

/** Swaps an item that is dealt, to one seat if possible, with any other. */
function swap(items: readonly unknown[], reveals: Revealed[], chance: Chance): Change | undefined {
  const inPrivate = reveals.filter(({ audience }) => audience !== undefined);
  const dealt = [inPrivate, reveals].map((told) => placesIn(items, told)).find((at) => at.length);
  const from = dealt && chance.int(4) > 0 ? chance.pick(dealt) : nearAnEnd(items.length, chance);
  const others = positions(items, (item) => !same(item, items[from]));
  if (others.length === 0) return undefined;
  const to = chance.pick(others);
  return {
    order: [...items.keys()].with(from, to).with(to, from),
    told: `${show(items[from])} and ${show(items[to])} swap places in a shuffle`,
  };
}

/** Moves every item that some facts leave out. One swap seldom hits the card that rules peek at. */
function stir(items: readonly unknown[], reveals: Revealed[], chance: Chance): Change | undefined {
  const kept = new Set(placesIn(items, reveals));
  const loose = chance.shuffle([...items.keys()].filter((place) => !kept.has(place)));
  if (loose.length < 2) return undefined;
  const order = [...items.keys()];
  loose.forEach((place, at) => {
    order[place] = loose[(at + 1) % loose.length] as number;
  });
  return { order, told: `${loose.length} of the ${items.length} items of a shuffle change places` };
}

/** Another order for a shuffle, chosen by what the steps from there on reveal. */
export function otherOrder(
  items: readonly unknown[],
  later: readonly Frame[],
  chance: Chance,
): Change | undefined {
  if (items.length < 2) return undefined;
  const reveals = later.flatMap(({ step }) => step.reveals);
  if (chance.int(2) === 0) return swap(items, reveals, chance);
  const seat = chance.int(later[0]?.after.holders.length ?? 1);
  const seenBySeat = reveals.filter(({ audience }) => isIn(audience, seat));
  const seenAtOnce = [...(later[0]?.step.reveals ?? [])];
  return stir(items, chance.pick([seenBySeat, seenAtOnce]), chance) ?? swap(items, reveals, chance);
}
