import { freshId } from "./ids.ts";
import { findCard, type Position, type Table, type TableCard, type Zone } from "./table.ts";

/** How a card arrives in a zone. */
export interface Placement extends Partial<Position> {
  /** Where among the zone's cards: on top by default, or at an index from the bottom. */
  at?: "top" | "bottom" | number;
  faceUp?: boolean;
  /** Gives it a fresh id even though it stays in sight, for rules that treat it as a new card. */
  fresh?: boolean;
}

/** Makes new cards on top of a zone. Shuffle a deck afterwards: ids follow the order given. */
export function addCards<Face>(
  table: Table<Face>,
  zone: Zone<Face>,
  faces: readonly Face[],
  placement: Placement = {},
): TableCard<Face>[] {
  return faces.map((face) => {
    const card = { face, faceUp: zone.faceUp, ...anonymous(table), x: 0, y: 0, angle: 0 };
    return place(card, zone, placement);
  });
}

/** Takes a card off the table for good. A stale id does nothing. */
export function removeCard<Face>(table: Table<Face>, id: number): TableCard<Face> | undefined {
  const found = findCard(table, id);
  found?.zone.cards.splice(found.zone.cards.indexOf(found.card), 1);
  return found?.card;
}

/**
 * Moves a card and returns it; a stale id does nothing. Going into or out of a zone that is closed
 * to anyone, it gets a fresh id and loses its position and its peeks. Both ways matter: ids count
 * up, so one kept from the way in would tell when the card had come.
 */
export function moveCard<Face>(
  table: Table<Face>,
  id: number,
  to: Zone<Face>,
  placement: Placement = {},
): TableCard<Face> | undefined {
  const found = findCard(table, id);
  if (!found) return undefined;
  const { card, zone: from } = found;
  from.cards.splice(from.cards.indexOf(card), 1);
  if (placement.fresh || from.openTo !== "everyone" || to.openTo !== "everyone") {
    Object.assign(card, anonymous(table), { x: 0, y: 0, angle: 0 });
  }
  if (from !== to) card.faceUp = to.faceUp;
  return place(card, to, placement);
}

/** Moves cards one at a time from the top of a zone: `count` of them, or as many as it has. */
export function drawCards<Face>(
  table: Table<Face>,
  from: Zone<Face>,
  to: Zone<Face>,
  count = 1,
  placement: Placement = {},
): TableCard<Face>[] {
  const top = from.cards.toReversed().slice(0, Math.max(0, count));
  return top.flatMap((card) => moveCard(table, card.id, to, placement) ?? []);
}

/** Deals round the given zones, a card at a time, until each has had `count` or none is left. */
export function dealCards<Face>(
  table: Table<Face>,
  from: Zone<Face>,
  to: readonly Zone<Face>[],
  count: number,
): void {
  const rounds = Math.min(count, from.cards.length);
  for (let round = 0; round < rounds; round++) {
    for (const zone of to) drawCards(table, from, zone);
  }
}

/**
 * Shuffles a zone. Nothing that could mark a card goes with it: ids are given afresh from the
 * bottom up, peeks end, and each position and facing stays where it was.
 */
export function shuffleZone<Face>(
  table: Table<Face>,
  zone: Zone<Face>,
  chance: { shuffle<T>(items: readonly T[]): T[] },
): void {
  const places = zone.cards.map(({ x, y, angle, faceUp }) => ({ x, y, angle, faceUp }));
  zone.cards = chance
    .shuffle(zone.cards)
    .map((card, index) => Object.assign(card, places[index], anonymous(table)));
}

function anonymous<Face>(table: Table<Face>): Pick<TableCard<Face>, "id" | "seenBy" | "revealed"> {
  return { id: freshId(table), seenBy: [], revealed: false };
}

function place<Face>(card: TableCard<Face>, zone: Zone<Face>, how: Placement): TableCard<Face> {
  const { at = "top", faceUp = card.faceUp, x = card.x, y = card.y, angle = card.angle } = how;
  Object.assign(card, { faceUp, x, y, angle });
  zone.cards.splice(at === "top" ? zone.cards.length : at === "bottom" ? 0 : at, 0, card);
  return card;
}
