import type { Kart } from "../../../schema/poker-mario-kart.ts";
import type { MoveWords } from "../../page.ts";
import { cardName } from "../../pieces/card.tsx";
import { listOf } from "../../pieces/words.ts";
import { entryOf } from "./entry.tsx";

/** A move names places in the bag or the hand, so it is worded by what lies there now. */
const value: NonNullable<MoveWords<Kart>["value"]> = (arg, place, { state, seat }) => {
  const { items = [], hand = [] } = state.seats[seat ?? -1] ?? {};
  const at = Number(place);
  const [item, card] = [items[at], hand[at]];
  if (arg === "items") return item ? entryOf(item).name : `item ${at + 1}`;
  return card === undefined ? `card ${at + 1}` : `the ${cardName(card)}`;
};

/** The moves, as their buttons have them. */
export const moveWords: MoveWords<Kart> = {
  titles: { playItems: "Play items", draw: "Swap cards" },
  value,
  move({ name, args }, seen) {
    const named = (arg: string, places: readonly number[]) =>
      listOf(places.map((place) => String(value(arg, place, seen))));
    if (name === "draw") {
      return args.discard.length > 0 ? `Swap ${named("discard", args.discard)}` : "Keep all five";
    }
    return args.items.length > 0 ? `Play ${named("items", args.items)}` : "Play no items";
  },
};
