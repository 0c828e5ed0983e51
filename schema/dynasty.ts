import { args, spec, z } from "facedown";
import type { TraceLine } from "facedown/kits/abilities";
import { CLANS } from "./dynasty/card-rules.ts";
import { description, meanings } from "./dynasty/description.ts";
import { DynastyState } from "./dynasty/state.ts";

/** Cards are named by id, and provinces by number from 0. */
const moves = {
  /** Takes no action, finishes assigning, or ends the turn, by phase. */
  pass: {},
  /** Plays a strategy from hand. */
  play: args<{ card: number }>(),
  /** Uses an ability of a card in play: `ability` is its place in the card's rules text. */
  use: args<{ card: number; ability: number }>(),
  /** Bows a personality to take the Favor. */
  lobby: args<{ card: number }>(),
  /** Gives up the Favor to draw a card. */
  consult: {},
  /** Gives up the Favor to send an attacker home. */
  repel: args<{ card: number }>(),
  attack: args<{ cards: number[]; province: number }>(),
  defend: args<{ cards: number[]; province: number }>(),
  recruit: args<{ province: number }>(),
  discard: args<{ province: number }>(),
  proclaim: args<{ card: number }>(),
  /** Banishes this card from hand, and searches for a Legacy card. */
  legacy: args<{ card: number }>(),
  // The rest answer `state.question`, whose `labels` say what each value means.
  /** Picks a producer to bow for the payment under way. */
  produce: args<{ card: number }>(),
  cancel: {},
  choose: args<{ cards: (number | string)[] }>(),
  /** Says which of several replacements applies first. */
  order: args<{ first: string }>(),
  /** Puts what a Legacy search found in a province. */
  fetch: args<{ found: string; province: number }>(),
};

/** How the battle at one of the defending seat's provinces came out. */
export interface Battle {
  /** The defending seat. */
  seat: number;
  province: number;
  attack: number;
  defence: number;
  strength: number;
  destroyed: string[];
  fell: boolean;
}

/** Every event is public, and names cards by name. */
const events = {
  began: args<{ clans: string[]; first: number }>(),
  turnBegan: args<{ seat: number; turn: number; turnedUp: string[] }>(),
  passed: args<{ seat: number }>(),
  /** A payment has begun, for a card that is now known to all. */
  announced: args<{ seat: number; card: string; price: number }>(),
  cancelled: args<{ seat: number; card: string }>(),
  paid: args<{ seat: number; price: number; producers: string[]; left: number }>(),
  played: args<{ seat: number; card: string; from: "hand" | "battlefield" }>(),
  lobbied: args<{ seat: number; card: string }>(),
  /** With nobody `repelled`, it bought a card. */
  favorSpent: args<{ seat: number; repelled?: string }>(),
  assigned: args<{ seat: number; cards: string[]; province: number; side: "attack" | "defend" }>(),
  battle: args<Battle>(),
  recruited: args<{ seat: number; card: string; province: number }>(),
  /** From a province, or else from a hand that was too large. */
  discarded: args<{ seat: number; cards: string[]; province?: number }>(),
  proclaimed: args<{ seat: number; card: string }>(),
  searched: args<{ seat: number; banished: string; found: boolean }>(),
  /** `from` is the province that it was found in, unless it was in the deck. */
  fetched: args<{
    seat: number;
    card: string;
    province: number;
    from?: number;
    replaced?: string;
  }>(),
  /** What effects and abilities did, and why. */
  chain: args<{ lines: TraceLine[] }>(),
};

/** Dynasty: a duel of provinces, gold and honor, with cards that are data. */
export const dynasty = spec({
  id: "dynasty",
  name: "Dynasty",
  description,
  meanings,
  state: DynastyState,
  seats: 2,
  phases: ["action", "attack", "dynasty"],
  moves,
  events,
  rules: z.object({
    hostClan: z.enum(CLANS).default("Reed").describe("The deck of the first seat"),
    guestClan: z.enum(CLANS).default("Ember").describe("The deck of the second seat"),
  }),
});

/** The type of Dynasty's spec. */
export type Dynasty = typeof dynasty;
