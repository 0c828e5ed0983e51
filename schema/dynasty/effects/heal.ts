import { addCounter, defineEffect } from "facedown/kits/abilities";
import { countersInPlay } from "../counters.ts";

/** Takes wounds off a card, down to none. */
export const heal = defineEffect({
  name: "heal",
  on: "card",
  amount: "unsigned",
  text: ({ to, amount }) => `heal ${to} by ${amount}`,
  happens: "be healed",
  possible: (game, { target, amount }) =>
    amount > 0 && Boolean(countersInPlay(game, target)?.wounds),
  perform(play, { target, amount }) {
    const wounds = countersInPlay(play, target)?.wounds ?? 0;
    addCounter(play, target, "wounds", -Math.min(amount, wounds));
  },
});
