import {
  ArraySchema,
  args,
  filter,
  GameState,
  MapSchema,
  Seat,
  spec,
  type,
  type Viewer,
  z,
} from "facedown";
import type { Good, Goods } from "./bazaar/goods.ts";

/** The most goods on either side of a trade. */
export const MAX_GOODS_A_SIDE = 3;
/** How many trades a merchant may propose in one turn. */
export const MAX_PROPOSALS = 2;

/** A trade, from the side of whoever offers it. */
export interface Deal {
  give: Goods;
  want: Goods;
}

const ownerUntilOver = (viewer: Viewer, { seat }: { seat: number }, state: { over: boolean }) =>
  viewer === seat || state.over;

/** A player. */
export class Merchant extends Seat {
  @filter(ownerUntilOver) @type({ map: "uint8" }) goods = new MapSchema<number>();
  /** The order that they are trying to fill, as often as they can. */
  @filter(ownerUntilOver) @type({ map: "uint8" }) goal = new MapSchema<number>();
  /** How many goods they hold. */
  @type("uint8") count = 0;
  @type("boolean") hasStolen = false;
  /** The deal that they are offering: a proposal, or an answer to one. */
  @type({ map: "uint8" }) give = new MapSchema<number>();
  @type({ map: "uint8" }) want = new MapSchema<number>();
  @type("string") answer: "accepted" | "countered" | "declined" | "" = "";
  /** Set when the match ends. */
  @type("uint16") score = 0;
}

/** A match. `round` is the number of the day, in which everyone has one turn. */
export class Market extends GameState {
  @type([Merchant]) seats = new ArraySchema<Merchant>();
  /** How many more trades the active seat may propose in this turn. */
  @type("uint8") proposals = 0;
}

/** Bazaar, a game of trading. */
export const bazaar = spec({
  id: "bazaar",
  name: "Bazaar",
  description:
    "Merchants trade amber, silk, spice and tea. Everyone sees how many goods you hold, but not " +
    "which. Your secret goal is an order of two of one good and one of another. On your turn you " +
    "draw two goods and may propose two trades. The others accept, decline or make a counter-offer, " +
    "and you then trade with one of them or with nobody. Once in a match you may steal a good at " +
    "random. After the last day, each order that your goods fill is worth 8 points, and each good " +
    "left over is worth 1. The most points win.\n\n" +
    "In the state, only its own seat sees a seat's `goods` and `goal` until the end. Everyone sees " +
    "its `count` of goods, `hasStolen`, its `answer` to a proposal, its final `score`, and the deal " +
    "that it is offering, in `give` and `want`. `proposals` counts those that are left in this " +
    "turn. In a move, `give` and `want` are counts such as `{ silk: 2 }`, of one to three goods. " +
    "The event `traded` says that `seat` `gave` some goods to `partner` and `got` others.",
  state: Market,
  seats: { min: 3, max: 5, default: 4 },
  phases: ["caravan", "stall", "haggle", "settle"],
  moves: {
    propose: args<Deal>(),
    steal: args<{ seat: number }>(),
    done: {},
    accept: {},
    counter: args<Deal>(),
    decline: {},
    trade: args<{ seat: number }>(),
    withdraw: {},
  },
  meanings: {
    propose:
      "Offer everyone the goods in `give` for those in `want`. No good may be on both sides.",
    steal: "Take one good at random from `seat`, once in a match. Only you two see which.",
    done: "End your turn.",
    accept: "Agree to the proposal as it stands. Its maker then chooses whom to trade with.",
    counter: "Answer the proposal with your own: you would give `give` and get `want`.",
    decline: "Turn the proposal down.",
    trade: "Trade with `seat`: you get what their `give` shows, and pay what their `want` shows.",
    withdraw: "Trade with nobody.",
  },
  events: {
    /** Only the seat itself is told `goods`. */
    drew: args<{ seat: number; count: number; goods?: Good[] }>(),
    proposed: args<{ seat: number } & Deal>(),
    accepted: args<{ seat: number }>(),
    countered: args<{ seat: number } & Deal>(),
    declined: args<{ seat: number }>(),
    /** `seat` gave `gave` to `partner`, and got `got`. */
    traded: args<{ seat: number; partner: number; gave: Goods; got: Goods }>(),
    noDeal: args<{ seat: number }>(),
    /** Only the thief and the victim are told `good`. */
    stole: args<{ seat: number; victim: number; good?: Good }>(),
  },
  rules: z.object({
    days: z.int().min(1).max(10).default(4).describe("Turns that each merchant has"),
  }),
});

/** The type of the spec. */
export type Bazaar = typeof bazaar;
