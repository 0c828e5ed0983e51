import { type Deed, type Effect, sendCard } from "facedown/kits/abilities";
import { type Duel, seatFor } from "../duel.ts";

/** An ability that has been paid for, and the card that it is on. */
export interface Paid {
  id: number;
  card: string;
  from: "hand" | "battlefield";
  ability: Deed;
}

/** Gives the other seat the next action. */
export function acted({ state }: Duel, seat: number): void {
  state.passes = 0;
  state.priority = 1 - seat;
}

/** Resolves an ability that has been paid for. A strategy is discarded first. */
export const performAction: Effect<Paid> = {
  name: "perform action",
  on: "player",
  perform(duel: Duel, deed) {
    const { id, card, from, ability } = deed.params;
    const seat = seatFor(duel, deed);
    if (from === "hand") sendCard(duel, id, "discard pile");
    duel.emit("played", { seat, card, from });
    acted(duel, seat);
    return [ability];
  },
};
