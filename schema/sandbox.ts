import { ArraySchema, args, filter, owner, Schema, Seat, spec, type } from "facedown";
import type { Card } from "facedown/kits/cards";
import { objectWorld, type ThingOf } from "facedown/kits/objects";
import { newTable } from "facedown/kits/table";
import { Chip } from "./sandbox/chip.ts";
import { description } from "./sandbox/description.ts";
import { Die } from "./sandbox/die.ts";
import { Pile } from "./sandbox/pile.ts";
import { Tray } from "./sandbox/tray.ts";

/** The table, seen from above. One unit is about the width of a card. */
export const world = objectWorld({
  size: { x: 9, y: 7, z: 1 },
  maxSpeed: 30,
  kinds: { pile: Pile, die: Die, chip: Chip, tray: Tray },
});

/** A card in a hand. Its id is new each time that it comes into one. */
export class HandCard extends Schema {
  @type("number") id = 0;
  @type("uint8") face: Card = 0;
}

/** A player, with a hand that only they see. */
export class Player extends Seat {
  @filter(owner) @type([HandCard]) hand = new ArraySchema<HandCard>();
  @type("uint8") cardCount = 0;
}

/** A card table with no rules. */
export class SandboxState extends world.State {
  @type([Player]) seats = new ArraySchema<Player>();
  /** Where every card is: a zone for each pile, named by its id, and one for each hand. */
  table = newTable<Card>();
}

/** Cards, dice and chips for whatever game the players agree on. */
export const sandbox = spec({
  id: "sandbox",
  name: "Sandbox",
  description,
  state: SandboxState,
  seats: { min: 1, max: 6 },
  joining: "any-time",
  turnBased: false,
  phases: ["play"],
  events: {
    flipped: args<{ seat: number; id: string }>(),
    shuffled: args<{ seat: number; id: string; count: number }>(),
    /** Cards came into this seat's hand. */
    drew: args<{ seat: number; count: number }>(),
    dealt: args<{ seat: number; count: number }>(),
    played: args<{ seat: number; id: string; face?: Card }>(),
    rolled: args<{ seat: number; id: string; value: number }>(),
    gathered: args<{ seat: number }>(),
  },
});

/** The sandbox's spec. */
export type Sandbox = typeof sandbox;

/** An object on the table, or one of a kind. */
export type SandboxThing<Kind = string> = Extract<ThingOf<Sandbox>, { kind: Kind }>;
