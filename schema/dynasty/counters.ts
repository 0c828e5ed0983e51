import type { CardGame } from "facedown/kits/abilities";
import { byId, getZone } from "facedown/kits/table";

/** The counters of a card on the battlefield, or nothing if it is not there. */
export function countersInPlay(
  { state }: CardGame,
  id: number,
): Record<string, number> | undefined {
  return byId(getZone(state.board.table, "battlefield").cards, id)?.face.counters;
}
