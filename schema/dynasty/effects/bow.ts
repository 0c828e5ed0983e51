import { addCounter, defineEffect } from "facedown/kits/abilities";
import { countersInPlay } from "../counters.ts";

/** Bows an unbowed card in play. */
export const bow = defineEffect({
  name: "bow",
  on: "card",
  text: ({ to }) => `bow ${to}`,
  possible(game, { target }) {
    const counters = countersInPlay(game, target);
    return counters !== undefined && !counters.bowed;
  },
  perform: (play, { target }) => addCounter(play, target, "bowed", 1),
});
