// A move often names a card by its place in a hand. If hands are sorted, that place depends on the
// other cards, so it must not be shown. To test this, the twin plays the same card from its place.

import type { Input } from "../../engine/input.ts";
import { type Fields, same } from "../../state/plain.ts";
import type { Positions } from "./point.ts";

type Before = Positions & { swapped?: Positions };

const count = (list: readonly unknown[], item: unknown) =>
  list.filter((each) => same(each, item)).length;

function listsIn({ real, twin }: Positions, seat: number, field: string): unknown[][] {
  const lists = [real, twin].map(({ state }) => (state.seats[seat] as Fields)[field]);
  return lists.map((list) => (Array.isArray(list) ? list : []));
}

/** A list of this many numbers is hardly ever in order by chance. */
const MIN_SORTED_LENGTH = 8;

const isSorted = (list: unknown[]) =>
  list.length >= MIN_SORTED_LENGTH &&
  list.every((item, at) => typeof item === "number" && item >= Number(list[at - 1] ?? item));

/**
 * The twin's move for the item that a move seems to name by its place, if the twin has it elsewhere
 * and only sorting can explain that: the list is in order, or is as dealt but for one swapped item.
 */
export function sameItemMove(before: Before, input: Input) {
  const { swapped, real } = before;
  if (input.type !== "move") return undefined;
  for (const field in real.state.seats[input.seat]) {
    const lists = listsIn(before, input.seat, field);
    const [one = [], other = []] = lists;
    const asDealt = swapped && same(lists, listsIn(swapped, input.seat, field));
    if (!(asDealt || lists.every(isSorted)) || one.every((item) => count(other, item))) continue;
    for (const [name, at] of Object.entries(input.args)) {
      const item = typeof at === "number" ? one[at] : undefined;
      const place = other.findIndex((each) => same(each, item));
      if (count(one, item) !== 1 || count(other, item) !== 1 || place === at) continue;
      return { field, item, twinInput: { ...input, args: { ...input.args, [name]: place } } };
    }
  }
  return undefined;
}

/** Whether two inputs were a move and its `sameItemMove`, and did take that item from the list. */
export function takesSameItem(before: Before, after: Positions, input: Input, twinInput: Input) {
  const found = sameItemMove(before, input);
  if (!found || !same(found.twinInput, twinInput)) return false;
  const lists = listsIn(after, found.twinInput.seat, found.field);
  return lists.every((list) => count(list, found.item) === 0);
}
