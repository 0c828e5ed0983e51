import { bestFive } from "facedown/kits/cards";
import { drawCard, type KartItem, keepCards } from "../table.ts";

/** A boost that never makes a hand worse. */
export const mushroom: KartItem = {
  id: "mushroom",
  name: "Mushroom",
  text: "Draw two cards, and keep the best five of the seven.",
  aim: "self",
  use(table, target) {
    const drawn = [drawCard(table), drawCard(table)];
    keepCards(table, target, this.id, drawn, bestFive([...target.hand, ...drawn]));
  },
};
