import type { Id, IdSource } from "./ids.ts";

/** A card's public id. It changes whenever someone could lose sight of the card. */
export type CardId = Id<"card">;

/** Where something lies and how far it is turned, in the game's own units. */
export interface Position {
  x: number;
  y: number;
  angle: number;
}

/**
 * A card or a token. Everything that identifies it belongs in `face`, which is the secret. Its
 * `id`, `x`, `y`, `angle` and `faceUp` are shown to whoever sees into its zone.
 */
export interface TableCard<Face> extends Position {
  id: CardId;
  face: Face;
  faceUp: boolean;
  /** The seats that see the face wherever and however the card lies. */
  seenBy: number[];
  /** Whether everyone does, spectators included. */
  revealed: boolean;
}

/** A deck, hand, pile or area. Its top card is the last. */
export interface Zone<Face> extends Position {
  name: string;
  /** The seat that it belongs to, or null if it is shared. */
  owner: number | null;
  /** Who sees its cards one by one. Everyone else sees only how many there are. */
  openTo: "everyone" | "owner" | "nobody";
  /** Which way up cards arrive, unless a move says otherwise. */
  faceUp: boolean;
  cards: TableCard<Face>[];
}

/** Zones and the cards in them, as plain data. It knows no rules. */
export interface Table<Face> extends IdSource {
  zones: Zone<Face>[];
}

/** What `addZone` needs. By default a zone is shared, closed to all, and its cards lie face up. */
export type ZoneOptions = { name: string } & Partial<Omit<Zone<never>, "name" | "cards">>;

/** A table with no zones. */
export function newTable<Face>(): Table<Face> {
  return { lastId: 0, zones: [] };
}

/** Adds an empty zone. Seats may each have a zone of the same name. */
export function addZone<Face>(table: Table<Face>, options: ZoneOptions): Zone<Face> {
  const { name, owner = null, openTo = "nobody", faceUp = true, x = 0, y = 0, angle = 0 } = options;
  if (findZone(table, name, owner)) throw new Error(`${label(name, owner)} exists already.`);
  const zone: Zone<Face> = { name, owner, openTo, faceUp, x, y, angle, cards: [] };
  table.zones.push(zone);
  return zone;
}

/** Takes an empty zone off the table. */
export function removeZone<Face>(table: Table<Face>, zone: Zone<Face>): void {
  if (zone.cards.length > 0) throw new Error(`${label(zone.name, zone.owner)} still holds cards.`);
  table.zones = table.zones.filter((other) => other !== zone);
}

/** The zone with this name and owner, if there is one. */
export function findZone<Face>(
  table: Table<Face>,
  name: string,
  owner: number | null = null,
): Zone<Face> | undefined {
  return table.zones.find((zone) => zone.name === name && zone.owner === owner);
}

/** A seat's zone of this name, or else the shared one. It is a bug to ask for a missing zone. */
export function getZone<Face>(
  table: Table<Face>,
  name: string,
  owner: number | null = null,
): Zone<Face> {
  const zone = findZone(table, name, owner) ?? findZone(table, name);
  if (!zone) throw new Error(`${label(name, owner)} is not on the table.`);
  return zone;
}

/** A card and the zone that it is in, or nothing if the id is stale. */
export function findCard<Face>(
  table: Table<Face>,
  id: number,
): { card: TableCard<Face>; zone: Zone<Face> } | undefined {
  // Decks tend to come first, and are the largest zones and the least asked about.
  for (let at = table.zones.length - 1; at >= 0; at--) {
    const zone = table.zones[at] as Zone<Face>;
    for (const card of zone.cards) if (card.id === id) return { card, zone };
  }
  return undefined;
}

function label(name: string, owner: number | null): string {
  return owner === null ? `The zone "${name}"` : `The zone "${name}" of seat ${owner}`;
}
