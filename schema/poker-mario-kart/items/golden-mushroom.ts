import { lucky } from "../effects/lucky.ts";
import { giveEffect, type KartItem } from "../table.ts";

/** The one item that lasts for the whole match. */
export const goldenMushroom: KartItem = {
  id: "golden-mushroom",
  name: "Golden Mushroom",
  text: "You are Lucky for good: +1 on item rolls, and an extra card before each showdown.",
  aim: "self",
  use: (table, target) => giveEffect(table, target, lucky),
};
