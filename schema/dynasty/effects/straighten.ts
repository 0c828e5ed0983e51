import { addCounter, defineEffect } from "facedown/kits/abilities";
import { countersInPlay } from "../counters.ts";

/** Straightens a bowed card. */
export const straighten = defineEffect({
  name: "straighten",
  on: "card",
  text: ({ to }) => `straighten ${to}`,
  possible: (game, { target }) => Boolean(countersInPlay(game, target)?.bowed),
  perform: (play, { target }) => addCounter(play, target, "bowed", -1),
});
