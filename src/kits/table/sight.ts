import type { CardId, Position, Table, TableCard, Zone } from "./table.ts";

/** A card as one viewer sees it. */
export interface CardView<Face> extends Position {
  id: CardId;
  faceUp: boolean;
  /** Absent if the viewer may not see it. */
  face?: Face;
}

/** A zone as one viewer sees it: always its count, and only the cards in sight. */
export interface ZoneView<Face> extends Position {
  name: string;
  owner: number | null;
  count: number;
  cards: CardView<Face>[];
}

/** Whether a seat, or a spectator (null), sees a zone's cards one by one and not just a count. */
export function seesZone(
  viewer: number | null,
  zone: Pick<Zone<unknown>, "openTo" | "owner">,
): boolean {
  if (zone.openTo === "owner") return viewer !== null && viewer === zone.owner;
  return zone.openTo === "everyone";
}

/** Whether a viewer sees a card's face. A face-down card is hidden from its owner too. */
export function seesFace(
  viewer: number | null,
  card: Pick<TableCard<unknown>, "faceUp" | "seenBy" | "revealed">,
  zone: Pick<Zone<unknown>, "openTo" | "owner">,
): boolean {
  if (card.revealed || (viewer !== null && card.seenBy.includes(viewer))) return true;
  return card.faceUp && seesZone(viewer, zone);
}

/** Shows a card's face to one seat, or to everyone, until it is concealed or gets a fresh id. */
export function showCard(card: TableCard<unknown>, to: number | "everyone"): void {
  if (to === "everyone") card.revealed = true;
  else if (!card.seenBy.includes(to)) card.seenBy.push(to);
}

/** Ends every showing of a card. */
export function concealCard(card: TableCard<unknown>): void {
  card.seenBy = [];
  card.revealed = false;
}

/** All that a viewer may know of the table. Faces are the table's own: do not change them. */
export function viewTable<Face>(table: Table<Face>, viewer: number | null): ZoneView<Face>[] {
  return table.zones.map((zone) => {
    const cards = zone.cards.flatMap((card): CardView<Face>[] => {
      const back = { id: card.id, faceUp: card.faceUp, x: card.x, y: card.y, angle: card.angle };
      if (seesFace(viewer, card, zone)) return [{ ...back, face: card.face }];
      return seesZone(viewer, zone) ? [back] : [];
    });
    const { name, owner, x, y, angle } = zone;
    return { name, owner, x, y, angle, count: zone.cards.length, cards };
  });
}
