import { rankHand } from "facedown/kits/cards";
import { PERMANENT } from "facedown/kits/effects";
import { drawCard, type KartEffect, keepCards, lowest } from "../table.ts";

/** The item roll looks for it too. */
export const lucky: KartEffect = {
  id: "lucky",
  name: "Lucky",
  text: "+1 on item rolls. Before the showdown, a new card replaces your lowest if that helps.",
  duration: PERMANENT,
  stacks: false,
  trigger: "beforeShowdown",
  fire(table, bearer) {
    const { hand } = bearer;
    const card = drawCard(table);
    const swapped = hand.with(hand.indexOf(lowest(hand)), card);
    const helps = rankHand(swapped).strength > rankHand(hand).strength;
    keepCards(table, bearer, this.id, [card], helps ? swapped : hand);
  },
};
