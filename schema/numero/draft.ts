import { type Card, numberOf } from "./cards.ts";
import { type Pile, pilesAt, totalOf, type WildPlay, withWilds } from "./centre.ts";

/** One small decision in a turn. `finish`, `discard`, `discardHand` and `pass` end the turn. */
export type TurnPick =
  | { name: "wild"; card: Card; pile: number }
  | { name: "take" | "build" | "discard"; card: Card }
  | { name: "pile"; pile: number }
  | { name: "finish" | "cancel" | "discardHand" | "pass" };

/** The picks of a turn so far. It names cards that are still in hand, so it is a secret. */
export interface Draft {
  wilds: WildPlay[];
  /** Empty until the number card is chosen. */
  play: "" | "take" | "build";
  /** The number card, once `play` is set. */
  card: Card;
  /** Indexes of the centre. In a take, a group closes as soon as it adds up to the card. */
  piles: number[];
}

/** A turn with nothing picked. */
export function emptyDraft(): Draft {
  return { wilds: [], play: "", card: 0, piles: [] };
}

/** The draft after a pick that was on offer. One that ends or cancels the turn empties it. */
export function draftAfter(draft: Draft, pick: TurnPick): Draft {
  switch (pick.name) {
    case "wild":
      return { ...draft, wilds: [...draft.wilds, { card: pick.card, pile: pick.pile }] };
    case "take":
    case "build":
      return { ...draft, play: pick.name, card: pick.card };
    case "pile":
      return { ...draft, piles: [...draft.piles, pick.pile] };
    default:
      return emptyDraft();
  }
}

/** The run of picks that made a draft. */
export function picksOf({ wilds, play, card, piles }: Draft): TurnPick[] {
  return [
    ...wilds.map(({ card, pile }): TurnPick => ({ name: "wild", card, pile })),
    ...(play ? [{ name: play, card }] : []),
    ...piles.map((pile): TurnPick => ({ name: "pile", pile })),
  ];
}

/** The picked piles as sums to show: a take's groups, the last perhaps unfinished, or one build. */
export function groupsOf(centre: readonly Pile[], draft: Draft): Pile[][] {
  const piles = withWilds(centre, draft.wilds);
  const groups: Pile[][] = [];
  for (const pile of pilesAt(piles, draft.piles)) {
    const open = groups.at(-1);
    if (open && (draft.play === "build" || totalOf(open) < numberOf(draft.card))) open.push(pile);
    else groups.push([pile]);
  }
  return groups;
}
