import { defineEffect } from "facedown/kits/abilities";
import { byId } from "facedown/kits/table";

/** Raises a player's honor. */
export const gain = defineEffect({
  name: "gain",
  on: "player",
  amount: "unsigned",
  text: ({ does, amount }) => `${does("gain")} ${amount} honor`,
  happens: "gain honor",
  possible: (_game, { amount }) => amount > 0,
  perform({ state }, { target, amount }) {
    const player = byId(state.board.players, target);
    if (player) player.stats.honor = (player.stats.honor ?? 0) + amount;
  },
});
