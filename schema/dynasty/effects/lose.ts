import { defineEffect } from "facedown/kits/abilities";
import { byId } from "facedown/kits/table";

/** Lowers a player's honor. */
export const lose = defineEffect({
  name: "lose",
  on: "player",
  amount: "unsigned",
  text: ({ does, amount }) => `${does("lose")} ${amount} honor`,
  happens: "lose honor",
  possible: (_game, { amount }) => amount > 0,
  perform({ state }, { target, amount }) {
    const player = byId(state.board.players, target);
    if (player) player.stats.honor = (player.stats.honor ?? 0) - amount;
  },
});
