import type { KartEffect } from "../table.ts";

/** It has no trigger: the hand's filter and the audiences of events look for it. */
export const blind: KartEffect = {
  id: "blind",
  name: "Blind",
  text: "You cannot see your hand until the showdown.",
  duration: 1,
};
