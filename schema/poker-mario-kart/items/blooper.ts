import { blind } from "../effects/blind.ts";
import { giveEffect, type KartItem } from "../table.ts";

/** Makes the opponent draw in the dark. */
export const blooper: KartItem = {
  id: "blooper",
  name: "Blooper",
  text: "Your opponent's hand is shuffled, and hidden from them until the showdown.",
  aim: "opponent",
  use: (table, target) => giveEffect(table, target, blind),
};
