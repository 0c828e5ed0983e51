import { addCounter, defineEffect } from "facedown/kits/abilities";
import { countersInPlay } from "../counters.ts";

/** Wounds a card in play until the turn ends. */
export const damage = defineEffect({
  name: "damage",
  on: "card",
  amount: "unsigned",
  text: ({ to, amount }) => `deal ${amount} damage to ${to}`,
  happens: "be dealt damage",
  possible: (game, { target, amount }) => amount > 0 && countersInPlay(game, target) !== undefined,
  perform: (play, { target, amount }) => addCounter(play, target, "wounds", amount),
});
