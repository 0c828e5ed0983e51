import {
  ArraySchema,
  args,
  type EventOf,
  filter,
  GameState,
  type Plain,
  Seat,
  spec,
  type,
  type Viewer,
  z,
} from "facedown";
import { type Card, fullDeck, type HandKind } from "facedown/kits/cards";
import { ActiveEffect, type Bearer, hasEffect } from "facedown/kits/effects";
import { description, meanings } from "./poker-mario-kart/description.ts";

/** How many cards a hand has. */
export const HAND_SIZE = 5;
/** How many cards may be replaced in the draw. */
export const MOST_DISCARDS = 3;
/** How many items a bag holds. */
export const BAG_SIZE = 5;

/** How a player's chips compare with the opponent's. */
export type Standing = "behind" | "even" | "ahead";
/** How good an item is. */
export type Tier = "common" | "uncommon" | "rare";

/** Whether a player's hand is hidden from that player. */
export const isBlind = (player: Bearer): boolean => hasEffect(player, "blind");

function seesHand(viewer: Viewer, player: Player, root: State): boolean {
  const faceUp = root.phase === "showdown" || root.phase === "gameOver";
  return faceUp || (viewer === player.seat && !isBlind(player));
}

/** One of the two players. */
export class KartSeat extends Seat {
  @type("uint32") chips = 0;
  @filter<KartSeat, State>(seesHand) @type(["uint8"]) hand = new ArraySchema<Card>();
  @type("uint8") cardCount = 0;
  /** The bag, as item ids. */
  @type(["string"]) items = new ArraySchema<string>();
  @type([ActiveEffect]) effects = new ArraySchema<ActiveEffect>();
  /** This round's item roll, before bonuses. */
  @type("uint8") die = 0;
  /** What the hand turned out to be. Empty until the showdown. */
  @type("string") rank: HandKind | "" = "";
  /** This player's share of the pot. 0 until the showdown. */
  @type("uint32") won = 0;
}

/** The whole match. */
export class KartState extends GameState {
  @type([KartSeat]) seats = new ArraySchema<KartSeat>();
  @type("uint32") pot = 0;
  /** This round's ante. */
  @type("number") ante = 0;
  /** Chips that have left the game. */
  @type("uint32") lostChips = 0;
  /** Who won the showdown: both seats for a tie. Empty until then. */
  @type(["uint8"]) roundWinners = new ArraySchema<number>();
  // With no @type, these never leave the server. Cards are drawn from the front.
  deck: Card[] = fullDeck();
  discards: Card[] = [];
}

/** A seat, as rules, bots and pages read it. */
export type Player = Plain<KartSeat>;
/** The state, as rules, bots and pages read it. */
export type State = Plain<KartState>;

const MOST_CHIPS = 1_000_000;
const chips = (least: number) => z.int().min(least).max(MOST_CHIPS);

/** Five-card draw for two, with no betting and with items. Whoever is behind rolls better ones. */
export const pokerMarioKart = spec({
  id: "poker-mario-kart",
  name: "Poker Mario Kart",
  description,
  meanings,
  state: KartState,
  seats: 2,
  phases: ["ante", "itemRoll", "deal", "itemPlay", "draw", "showdown", "roundEnd", "gameOver"],
  rules: z.object({
    chips: chips(1).default(100).describe("Each player's starting chips"),
    ante: chips(1).default(5).describe("The first round's ante"),
    anteStep: chips(0).default(0).describe("Added to the ante each round"),
  }),
  moves: {
    /** Positions in the bag, in the order in which they are to resolve. */
    playItems: args<{ items: number[] }>(),
    /** Positions in the hand. */
    draw: args<{ discard: number[] }>(),
  },
  // A field that holds cards is optional where it is kept from those who may not see them.
  events: {
    roundBegan: args<{ round: number; ante: number }>(),
    anted: args<{ seat: number; amount: number }>(),
    /** `item` is null if the bag was full. */
    rolled: args<{
      seat: number;
      die: number;
      standing: Standing;
      bonus: number;
      tier: Tier;
      item: string | null;
    }>(),
    dealt: args<{ seat: number; cards?: Card[] }>(),
    itemsChosen: args<{ seat: number; items: string[] }>(),
    itemUsed: args<{ seat: number; item: string; target: number }>(),
    itemBlocked: args<{ seat: number; item: string; target: number }>(),
    aimed: args<{ seat: number; die: number; hit: boolean }>(),
    cardStolen: args<{ seat: number; from: number; card?: Card }>(),
    /** `cause` is an item or an effect. A card in both lists was drawn and not kept. */
    handChanged: args<{ seat: number; cause: string; lost?: Card[]; gained?: Card[] }>(),
    handShuffled: args<{ seat: number }>(),
    effectGained: args<{ seat: number; effect: string; duration: number }>(),
    /** The seat has it already, and it does not stack. */
    effectWasted: args<{ seat: number; effect: string }>(),
    effectEnded: args<{ seat: number; effect: string }>(),
    chipsLost: args<{ seat: number; cause: string; amount: number }>(),
    drew: args<{ seat: number; count: number; lost?: Card[]; gained?: Card[] }>(),
    deckRefilled: {},
    shown: args<{ seat: number; cards: Card[]; rank: HandKind }>(),
    /** `shares` is by seat. */
    potPaid: args<{ winners: number[]; shares: number[] }>(),
  },
});

/** The game's types, for `Context<Kart>`, `Bot<Kart>` and the like. */
export type Kart = typeof pokerMarioKart;
/** Any event of a match, the framework's included. */
export type KartEvent = EventOf<Kart>;
