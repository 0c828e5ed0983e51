import { drawCard, highest, type KartItem, lowest, replaceCard, swapCard } from "../table.ts";

/** The one item that moves a card from hand to hand. */
export const redShell: KartItem = {
  id: "red-shell",
  name: "Red Shell",
  text: "Your opponent's highest card replaces your lowest. They draw a new one.",
  aim: "opponent",
  use(table, target, user) {
    const card = highest(target.hand);
    table.tell({ type: "cardStolen", seat: user.seat, from: target.seat, card });
    replaceCard(table, user, this.id, lowest(user.hand), card);
    swapCard(table, target, this.id, card, drawCard(table));
  },
};
