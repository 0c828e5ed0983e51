import type { Chance } from "../../engine/chance.ts";
import type { Revealed } from "../../engine/draft.ts";
import { isIn } from "../../engine/events.ts";
import { positions } from "../../engine/offers.ts";
import type { Viewer } from "../../state/classes.ts";
import { same } from "../../state/plain.ts";
import { show } from "../checks/difference.ts";
import { type Frame, kindsOf } from "../checks/trace.ts";
import type { Draw, Redraw } from "./rigged-match.ts";

const movedBy = ({ order }: Redraw) => order.filter((from, to) => from !== to);

/** Whether a redraw only swaps two items of a shuffle. */
export const isSwap = (redraw: Redraw) => movedBy(redraw).length === 2;

/** The single swaps that each move one item as a redraw of a whole shuffle does. */
export function swapsIn(redraw: Redraw): Redraw[] {
  const { nth, order } = redraw;
  const unmoved = [...order.keys()];
  if (movedBy(redraw).length <= 2) return [];
  return order.flatMap((from, to) =>
    from === to ? [] : [{ nth, order: unmoved.with(from, to).with(to, from) }],
  );
}

/** What a redraw does to a draw, in words. */
export function describeRedraw(draw: Draw, redraw: Redraw): string {
  if (draw.kind === "shuffle") {
    const moved = movedBy(redraw).map((place) => draw.items[place]);
    return isSwap(redraw)
      ? `${moved.map(show).join(" and ")} swap places in a shuffle`
      : `${moved.length} of the ${draw.items.length} items of a shuffle change places`;
  }
  const outcome = (index: number) =>
    draw.kind === "pick"
      ? show(draw.items[index % draw.items.length])
      : (index % draw.count) + (draw.kind === "die" ? 1 : 0);
  return `chance.${draw.kind} gives ${outcome(redraw.order[0] ?? 0)}, not ${outcome(draw.got)}`;
}

function addParts(fact: unknown, parts: Set<string>): void {
  parts.add(JSON.stringify(fact));
  if (typeof fact !== "object" || fact === null) return;
  for (const part of Object.values(fact)) addParts(part, parts);
}

/** The places in a shuffle whose items turn up in some facts. It is only a guess to choose by. */
function placesIn(items: readonly unknown[], reveals: readonly Revealed[]): number[] {
  const parts = new Set<string>();
  for (const { fact } of reveals) addParts(fact, parts);
  return positions(items, (item) => parts.has(JSON.stringify(item)));
}

/** The frames up to one that is picked at random, with every kind of step equally likely. */
function upToSomeStep(frames: readonly Frame[], chance: Chance): readonly Frame[] {
  const kinds = frames.map(kindsOf);
  const kind = chance.pick([...new Set(kinds.flat())]);
  return frames.slice(0, 1 + chance.pick(positions(kinds, (each) => each.includes(kind))));
}

/** One of some places, more often near the top or the bottom, as rules deal from one of those. */
function nearAnEnd(places: readonly number[], chance: Chance): number {
  const depth = chance.int(1 + chance.int(1 + chance.int(places.length)));
  return places[chance.pick([depth, places.length - 1 - depth])] as number;
}

/** Another order for a shuffle. Mostly it moves only items that a viewer learns of late, or never. */
function otherOrder(items: readonly unknown[], later: Frame[], viewer: Viewer, chance: Chance) {
  const all = [...items.keys()];
  const revealsIn = (frames: readonly Frame[]) => frames.flatMap(({ step }) => step.reveals);
  const told = revealsIn(upToSomeStep(later, chance)).filter((each) => isIn(each.audience, viewer));
  const known = placesIn(items, told);
  const unknown = chance.shuffle(all.filter((place) => !known.includes(place)));
  const varied = unknown.some((place) => !same(items[place], items[unknown[0] as number]));
  const roll = chance.int(6);
  // One swap seldom hits the very card that the rules give away, so sometimes they all move.
  if (varied && roll < 2) {
    return all
      .map((place) => unknown[(unknown.indexOf(place) + 1) % unknown.length] as number)
      .map((from, place) => (known.includes(place) ? place : from));
  }
  const free = varied && roll < 5 ? unknown.toSorted((one, other) => one - other) : all;
  const dealt = placesIn(items, revealsIn(later)).filter((place) => free.includes(place));
  const from = dealt.length > 0 && chance.int(3) > 0 ? chance.pick(dealt) : nearAnEnd(free, chance);
  const others = free.filter((place) => !same(items[place], items[from]));
  if (others.length === 0) return undefined;
  const to = chance.pick(others);
  return all.with(from, to).with(to, from);
}

/** Another outcome for a draw, as a `Redraw`'s order. `later` is the rest of its round. */
export function otherOutcome(draw: Draw, later: Frame[], viewer: Viewer, chance: Chance) {
  if (draw.kind === "shuffle") {
    return draw.items.length > 1 ? otherOrder(draw.items, later, viewer, chance) : undefined;
  }
  if (draw.kind !== "pick") {
    return draw.count > 1 ? [(draw.got + 1 + chance.int(draw.count - 1)) % draw.count] : undefined;
  }
  const others = positions(draw.items, (item) => !same(item, draw.items[draw.got]));
  return others.length > 0 ? [chance.pick(others)] : undefined;
}
