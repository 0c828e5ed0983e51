import { one } from "facedown";
import { cardData, type Effect, sendCard } from "facedown/kits/abilities";
import { shuffleZone } from "facedown/kits/table";
import { type Card, type Duel, type Position, seatFor, zoneOf } from "../duel.ts";
import { clearProvince, standing } from "../provinces.ts";

/** A card that a Legacy search turns up. Its `place` tells nothing of the order of the deck. */
export interface Find {
  place: string;
  card: Card;
  /** The province that it lies in, unless it is in the deck. */
  from?: number;
}

/** The Legacy cards in a seat's dynasty deck and face-down provinces: one for each place. */
export function search(position: Position, seat: number): Find[] {
  const legacies = (zone: string) =>
    zoneOf(position, zone, seat).cards.filter(
      ({ face }) => cardData(position.rulebook, face.card).legacy,
    );
  const finds: Find[] = [
    ...legacies("dynasty deck").map((card) => ({ place: `${card.face.card}, in the deck`, card })),
    ...legacies("provinces")
      .filter(({ faceUp }) => !faceUp)
      .map((card) => ({
        place: `${card.face.card}, in province ${card.x + 1}`,
        card,
        from: card.x,
      })),
  ];
  const places = new Map(finds.map((find) => [find.place, find]));
  return [...places.values()].sort((a, b) => (a.place < b.place ? -1 : 1));
}

/** Asks which Legacy card goes into which province, puts it there, and shuffles the deck. */
export const fetchLegacy: Effect = {
  name: "fetch",
  on: "player",
  ask(position: Position, deed, answers) {
    if (answers.length > 0) return undefined;
    const seat = seatFor(position, deed);
    const places = search(position, seat).map(({ place }) => place);
    return {
      seat,
      prompt: "Put a Legacy card face up in a province. The card that is there is discarded.",
      offers: [
        { name: "fetch", args: { found: one(places), province: one(standing(position, seat)) } },
      ],
      labels: Object.fromEntries(places.map((place) => [place, place])),
    };
  },
  perform(duel: Duel, deed, [answer]) {
    const seat = seatFor(duel, deed);
    const province = Number(answer?.args.province);
    const find = search(duel, seat).find(({ place }) => place === answer?.args.found);
    if (!find) throw new Error("The Legacy card is not where it was offered");
    const { card, from } = find;
    duel.reveal(find.place);
    const replaced = from === province ? undefined : clearProvince(duel, seat, province);
    sendCard(duel, card.id, "provinces", { x: province, faceUp: true });
    shuffleZone(duel.state.board.table, zoneOf(duel, "dynasty deck", seat), duel.secretChance);
    duel.emit("fetched", { seat, card: card.face.card, province, from, replaced });
  },
};
