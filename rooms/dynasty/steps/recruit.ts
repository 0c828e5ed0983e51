import { cardData, claim, type Effect, sendCard } from "facedown/kits/abilities";
import { type Duel, seatFor } from "../duel.ts";
import { provinceCard } from "../provinces.ts";

/** The flag that marks a personality as recruited this turn. */
export const newcomer = (id: number): string => `recruited ${id}`;

/** Brings a province's card into play, once it is paid for. */
export const recruit: Effect<{ province: number }> = {
  name: "recruit",
  on: "player",
  perform(duel: Duel, deed) {
    const { province } = deed.params;
    const seat = seatFor(duel, deed);
    const bought = provinceCard(duel, seat, province);
    const card = bought && sendCard(duel, bought.id, "battlefield", { x: 0 });
    if (!card) throw new Error(`Province ${province} holds nothing to recruit`);
    if (cardData(duel.rulebook, card.face.card).type === "holding") card.face.counters.bowed = 1;
    else claim(duel.state.board.flags, newcomer(card.id), "turn");
    duel.emit("recruited", { seat, card: card.face.card, province });
  },
};
