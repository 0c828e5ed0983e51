import { highest, type KartEffect, replaceCard } from "../table.ts";

/** Strikes after the draw, when nothing can be done about it. */
export const cursed: KartEffect = {
  id: "cursed",
  name: "Cursed",
  text: "Your highest card is replaced from the deck just before the showdown.",
  duration: 2,
  trigger: "beforeShowdown",
  fire(table, bearer) {
    replaceCard(table, bearer, this.id, highest(bearer.hand));
  },
};
