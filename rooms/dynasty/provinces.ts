import { positions } from "facedown";
import { sendCard } from "facedown/kits/abilities";
import { type Card, type Position, seatAt, zoneOf } from "./duel.ts";

/** The numbers of a seat's provinces that have not fallen. */
export function standing(position: Position, seat: number): number[] {
  return positions(seatAt(position, seat).provinces, ({ fallen }) => !fallen);
}

/** The card in a province, if it holds one. */
export function provinceCard(position: Position, seat: number, province: number): Card | undefined {
  return zoneOf(position, "provinces", seat).cards.find(({ x }) => x === province);
}

/** Discards a province's card, face up, and returns its name. */
export function clearProvince(
  position: Position,
  seat: number,
  province: number,
): string | undefined {
  const card = provinceCard(position, seat, province);
  return card && sendCard(position, card.id, "discard pile")?.face.card;
}

/** Fills every empty province face down, as far as the dynasty decks go. */
export function refill(position: Position): void {
  for (const { seat } of position.state.seats) {
    for (const x of standing(position, seat)) {
      const top = zoneOf(position, "dynasty deck", seat).cards.at(-1);
      if (top && !provinceCard(position, seat, x)) sendCard(position, top.id, "provinces", { x });
    }
  }
}
