import type { KartEffect } from "../table.ts";

/** It has no trigger: item resolution looks for it. */
export const shield: KartEffect = {
  id: "shield",
  name: "Shield",
  text: "Blocks one item aimed at you.",
  duration: 1,
};
