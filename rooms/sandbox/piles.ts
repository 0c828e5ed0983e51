import type { Context, StateOf } from "facedown";
import type { Card } from "facedown/kits/cards";
import { distance, ofKind } from "facedown/kits/objects";
import { addZone, getZone, moveCard, removeZone, type Zone } from "facedown/kits/table";
import { type Sandbox, type SandboxThing, world } from "../../schema/sandbox.ts";

type State = StateOf<Sandbox>;
type Place = { x: number; y: number };

/** Where the deck starts. */
export const DECK_PLACE = { x: 3.8, y: 3.5 };
const CARD_GAP = 1.15;

/** The cards of a pile. */
export const cardsOf = (state: State, pile: { id: string }): Zone<Card> =>
  getZone(state.table, pile.id);

/** The cards of a seat's hand. */
export const handOf = (state: State, seat: number): Zone<Card> =>
  getZone(state.table, "hand", seat);

/** Starts a pile that has no cards yet. */
export function newPile(state: State, at: Place): SandboxThing<"pile"> {
  const pile = world.spawn(state, "pile", at);
  addZone(state.table, { name: pile.id, faceUp: false });
  return pile;
}

/** Moves cards onto a pile in their order, each the same way up as it was. */
export function stack(state: State, cards: Zone<Card>["cards"], pile: { id: string }): void {
  const to = cardsOf(state, pile);
  for (const { id, faceUp } of [...cards]) moveCard(state.table, id, to, { faceUp });
}

/** A place in front of a seat, clear of other cards if there is one. */
export function inFrontOf(state: State, seat: number): Place {
  const tray = ofKind(state, "tray").find((one) => one.seat === seat);
  const { x, y } = tray?.transform.position ?? DECK_PLACE;
  const row = y > world.size.y / 2 ? y - 1.6 : y + 1.6;
  const places = [0, 1, -1, 2, -2, 3, -3, 4, -4, 5, -5, 6, -6]
    .map((along) => ({ x: x + along * CARD_GAP, y: row, z: 0 }))
    .filter((place) => place.x >= 0 && place.x <= world.size.x);
  const piles = ofKind(state, "pile");
  const isClear = (place: (typeof places)[number]) =>
    piles.every(({ transform }) => distance(transform.position, place) > 1);
  return places.find(isClear) ?? { x, y: row };
}

/** Brings piles and hands into line with the table. Run it after cards have moved. */
export function showTable({ state, reveal }: Context<Sandbox>): void {
  for (const pile of ofKind(state, "pile")) {
    const zone = cardsOf(state, pile);
    const top = zone.cards.at(-1);
    if (top) {
      Object.assign(pile, { count: zone.cards.length, faceUp: top.faceUp, face: top.face });
      if (top.faceUp) reveal(top.face);
    } else {
      removeZone(state.table, zone);
      world.despawn(state, pile);
    }
  }
  for (const player of state.seats) {
    const { cards } = handOf(state, player.seat);
    player.hand = cards.map(({ id, face }) => ({ id, face: reveal(face, player.seat) }));
    player.cardCount = cards.length;
  }
}
