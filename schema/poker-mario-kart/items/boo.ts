import { cursed } from "../effects/cursed.ts";
import { giveEffect, type KartItem } from "../table.ts";

/** Haunts this showdown and the next. */
export const boo: KartItem = {
  id: "boo",
  name: "Boo",
  text: "Your opponent's highest card is replaced before this showdown and the next.",
  aim: "opponent",
  use: (table, target) => giveEffect(table, target, cursed),
};
