import { defineEffect, gain, playerAt, seatOf } from "facedown/kits/abilities";

/** Adds gold to a player's pool, until the phase ends. */
export const plunder = defineEffect({
  name: "plunder",
  on: "player",
  amount: "unsigned",
  text: ({ does, amount }) => `${does("plunder")} ${amount} gold`,
  happens: "plunder",
  perform(play, { target, amount }) {
    const seat = seatOf(play, target);
    if (seat !== undefined) gain(playerAt(play, seat).pool, { gold: amount });
  },
});
