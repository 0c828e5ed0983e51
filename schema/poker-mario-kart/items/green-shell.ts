import { type KartItem, replaceCard } from "../table.ts";

/** A Banana Peel that misses half the time. */
export const greenShell: KartItem = {
  id: "green-shell",
  name: "Green Shell",
  text: "Roll a die. On 4 or more, one of your opponent's cards, at random, is replaced.",
  aim: "opponent",
  use(table, target, user) {
    const die = table.reveal(table.chance.die());
    const hit = die >= 4;
    table.tell({ type: "aimed", seat: user.seat, die, hit });
    if (hit) replaceCard(table, target, this.id, table.chance.pick(target.hand));
  },
};
