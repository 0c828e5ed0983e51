import { shield } from "../effects/shield.ts";
import { giveEffect, type KartItem } from "../table.ts";

/** Resolves early, so that its Shield is up before any attack. */
export const star: KartItem = {
  id: "star",
  name: "Star",
  text: "Blocks the first item aimed at you this round.",
  aim: "self",
  priority: 10,
  use: (table, target) => giveEffect(table, target, shield),
};
