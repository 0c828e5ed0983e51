import { drawCard, highest, type KartItem, lowest, replaceCard } from "../table.ts";

/** Shrinks the opponent's best card. */
export const lightning: KartItem = {
  id: "lightning",
  name: "Lightning",
  text: "Your opponent's highest card is swapped for the lowest card left in the deck.",
  aim: "opponent",
  use(table, target) {
    replaceCard(table, target, this.id, highest(target.hand), drawCard(table, lowest));
  },
};
