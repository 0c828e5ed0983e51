import { poison } from "../effects/poison.ts";
import { giveEffect, type KartItem } from "../table.ts";

/** Costs the opponent 9 chips in all. */
export const poisonMushroom: KartItem = {
  id: "poison-mushroom",
  name: "Poison Mushroom",
  text: "Your opponent loses 3 chips at the start of each of the next 3 rounds.",
  aim: "opponent",
  use: (table, target) => giveEffect(table, target, poison),
};
