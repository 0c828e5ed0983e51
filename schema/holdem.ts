import { ArraySchema, args, filter, GameState, Schema, Seat, spec, type, z } from "facedown";
import type { Card, HandKind } from "facedown/kits/cards";
import { description, meanings } from "./holdem/description.ts";
import { events } from "./holdem/events.ts";

/** A seat at the table. Chips are `float64`, which holds every whole number that they can reach. */
export class Player extends Seat {
  /** The stack, without what is bet or in the pot. */
  @type("float64") chips = 0;
  @filter<Player>((viewer, { seat, shown }) => shown || viewer === seat)
  @type(["uint8"])
  hand = new ArraySchema<Card>();
  /** 2 from the deal until the cards are folded, mucked or cleared away. */
  @type("uint8") cardCount = 0;
  /** In front of the player, on this street. */
  @type("float64") bet = 0;
  /** What `postBlind` or `call` would add, while that move is on offer. */
  @type("float64") owes = 0;
  /** Ready to play, but left out of this hand: waiting for the big blind, or for the button to pass. */
  @type("boolean") dealtOut = false;
  /** Folded or mucked. */
  @type("boolean") folded = false;
  @type("boolean") allIn = false;
  /** Whether everyone sees `hand`. */
  @type("boolean") shown = false;
  /** The stack before the antes and blinds of this hand. */
  startedWith = 0;
}

/** Chips in the middle, and the seats that can win them. */
export class Pot extends Schema {
  @type("float64") amount = 0;
  @type(["uint8"]) seats = new ArraySchema<number>();
}

/** One winner's part of one pot. */
export class Award extends Schema {
  /** 0 for the main pot, then each side pot. */
  @type("uint8") pot = 0;
  @type("uint8") seat = 0;
  @type("float64") amount = 0;
  /** Empty, like `cards`, if the winner did not have to show. */
  @type("string") kind: HandKind | "" = "";
  /** The winning five. */
  @type(["uint8"]) cards = new ArraySchema<Card>();
}

/** A hold'em table as people see it. */
export class HoldemState extends GameState {
  @type([Player]) seats = new ArraySchema<Player>();
  /** All that this hand has taken from the stacks, with the bets of this street. */
  @type("float64") pot = 0;
  /** The main pot and then each side pot, without the bets of this street. */
  @type([Pot]) pots = new ArraySchema<Pot>();
  @type(["uint8"]) board = new ArraySchema<Card>();
  /** Like the seats of the blinds, it is -1 while there is no hand. */
  @type("int8") button = -1;
  /** Also -1 in a hand with no small blind, as the player who was due to post it has gone. */
  @type("int8") smallBlindSeat = -1;
  @type("int8") bigBlindSeat = -1;
  /** Who won what, from when the pots are paid until the next hand. */
  @type([Award]) awards = new ArraySchema<Award>();
  /** The dealer's own record, with the deck. It stays on the server, where its type is known. */
  table: unknown = null;
}

const MOST_CHIPS = 1e12;
const chips = (least: number, usual: number, title: string) =>
  z.int().min(least).max(MOST_CHIPS).default(usual).meta({ title });

const rules = z
  .object({
    smallBlind: chips(0, 5, "Small blind").describe("From 0 up to the big blind"),
    bigBlind: chips(1, 10, "Big blind").describe("The big blind is also the least bet"),
    ante: chips(0, 0, "Ante").describe("Paid into the pot before each deal"),
    antePaidBy: z.enum(["everyone", "bigBlind"]).default("everyone").meta({
      title: "Ante paid by",
      description: "If the big blind pays the ante, it all goes to the main pot",
    }),
    minBuyIn: chips(1, 200, "Least buy-in").describe("The fewest chips that a player may bring"),
    maxBuyIn: chips(1, 2000, "Most buy-in").describe(
      "The most chips that a player may bring. It must cover the big blind and the ante",
    ),
    autoBlinds: z.boolean().default(false).meta({
      title: "Blinds post themselves",
      description: "Blinds are posted without asking, missed ones included",
    }),
  })
  .refine(({ smallBlind, bigBlind }) => smallBlind <= bigBlind, {
    path: ["smallBlind"],
    error: "must not be more than bigBlind",
  })
  .refine(({ minBuyIn, maxBuyIn }) => minBuyIn <= maxBuyIn, {
    path: ["minBuyIn"],
    error: "must not be more than maxBuyIn",
  })
  .refine(({ bigBlind, maxBuyIn }) => bigBlind <= maxBuyIn, {
    path: ["bigBlind"],
    error: "must not be more than maxBuyIn",
  })
  .refine(({ bigBlind, ante, maxBuyIn }) => ante === 0 || bigBlind + ante <= maxBuyIn, {
    path: ["ante"],
    error: "together with bigBlind, must not be more than maxBuyIn",
  });

const USUAL_BIG_BLINDS = 100;

/** What a player may bring to the table, and brings unless they say. */
export const buyInRange = ({ minBuyIn: min, maxBuyIn: max, bigBlind }: z.output<typeof rules>) => ({
  min,
  max,
  default: Math.min(Math.max(USUAL_BIG_BLINDS * bigBlind, min), max),
});

/** No-limit Texas hold'em: a cash table where players come and go between hands. */
export const holdem = spec({
  id: "holdem",
  name: "Texas hold'em",
  description,
  meanings,
  state: HoldemState,
  seats: { min: 2, max: 10, default: 6 },
  joining: "between-rounds",
  phases: ["blinds", "preflop", "flop", "turn", "river", "showdown"],
  moves: {
    postBlind: {},
    /** In place of posting missed blinds: stay out until the big blind comes round. */
    waitForBlind: {},
    fold: {},
    check: {},
    call: {},
    /** Also the first bet. `to` is the total for the street. */
    raise: args<{ to: number }>(),
    show: {},
    muck: {},
  },
  events,
  rules,
});

/** The type of the game's spec, for `StateOf`, `EventOf` and their like. */
export type Holdem = typeof holdem;
