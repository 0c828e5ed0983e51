import type { KartEffect } from "../table.ts";

const DOSE = 3;

/** The chips that it takes leave the game. */
export const poison: KartEffect = {
  id: "poison",
  name: "Poison",
  text: `Lose ${DOSE} chips at the start of each round.`,
  duration: 3,
  trigger: "roundStart",
  fire({ state, tell }, bearer) {
    const amount = Math.min(DOSE, bearer.chips);
    bearer.chips -= amount;
    state.lostChips += amount;
    tell({ type: "chipsLost", seat: bearer.seat, cause: this.id, amount });
  },
};
