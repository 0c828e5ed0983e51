import { defineEffect, sendCard } from "facedown/kits/abilities";

/** Puts a card in its seat's discard pile. That is not a death. */
export const discard = defineEffect({
  name: "discard",
  on: "card",
  text: ({ to }) => `discard ${to}`,
  perform(play, { target }) {
    sendCard(play, target, "discard pile");
  },
});
