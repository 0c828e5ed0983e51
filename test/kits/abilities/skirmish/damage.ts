import { addCounter, defineEffect } from "facedown/kits/abilities";

/** Wounds a card or a player. */
export const damage = defineEffect({
  name: "damage",
  on: "either",
  amount: "unsigned",
  text: ({ to, amount }) => `deal ${amount} damage to ${to}`,
  happens: "be dealt damage",
  possible: (_game, { amount }) => amount > 0,
  perform(play, { target, amount }) {
    addCounter(play, target, "wounds", amount);
  },
});
