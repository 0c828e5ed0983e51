import { type KartItem, replaceCard } from "../table.ts";

/** A sure hit on a card that nobody chose. */
export const bananaPeel: KartItem = {
  id: "banana-peel",
  name: "Banana Peel",
  text: "One of your opponent's cards, at random, is replaced from the deck.",
  aim: "opponent",
  use(table, target) {
    replaceCard(table, target, this.id, table.chance.pick(target.hand));
  },
};
