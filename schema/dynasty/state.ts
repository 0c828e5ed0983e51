import { ArraySchema, filter, GameState, MapSchema, owner, Schema, Seat, type } from "facedown";
import { type Board, type Layer, newBoard } from "facedown/kits/abilities";
import { cardRules } from "./card-rules.ts";
import { NONE } from "./numbers.ts";

/** One thing that is changing a stat. A stat's modifiers are listed in the order that they apply. */
export class Modifier extends Schema {
  @type("string") stat = "";
  @type("string") layer: Layer = "add";
  @type("number") amount = 0;
  /** The name of the card that it comes from, or "another clan". */
  @type("string") source = "";
  /** The stat once this has applied. */
  @type("number") value = 0;
}

/** A card as it is now. `printedCard(name)` gives its base stats and its rules text. */
export class Card extends Schema {
  @type("uint32") id = 0;
  /** Empty while it is face down, when only `id` and `seat` are filled in. */
  @type("string") name = "";
  @type("uint8") seat = 0;
  /** What its seat would pay for it. */
  @type("number") cost = 0;
  @type("number") force = 0;
  @type("number") health = 0;
  @type("number") honor = 0;
  /** What it yields when bowed for a payment. */
  @type("number") gold = 0;
  @type("number") wounds = 0;
  @type("boolean") bowed = false;
  /** The province that it is attacking or defending, or `NONE` at home. */
  @type("int8") assigned = NONE;
  @type([Modifier]) modifiers = new ArraySchema<Modifier>();
}

/** One of a seat's four provinces. */
export class Province extends Schema {
  @type("boolean") fallen = false;
  /** Absent once it has fallen, or the dynasty deck has run out. */
  @type(Card) card?: Card;
}

/** A seat, with its zones. */
export class Player extends Seat {
  @type("string") clan = "";
  @type("number") honor = 0;
  /** Its pool: what payments in this phase have overproduced. */
  @type("number") gold = 0;
  /** The strength of each of its provinces. */
  @type("number") strength = 0;
  @type([Modifier]) modifiers = new ArraySchema<Modifier>();
  @type([Province]) provinces = new ArraySchema<Province>();
  @filter(owner) @type([Card]) hand = new ArraySchema<Card>();
  @type("uint16") handCount = 0;
  @type("uint16") dynastyCount = 0;
  @type("uint16") fateCount = 0;
  /** Names, oldest first. */
  @type(["string"]) discards = new ArraySchema<string>();
  @type(["string"]) banished = new ArraySchema<string>();
}

/** What the game is paused on. Others see only who is asked. */
export class Question extends Schema {
  @type("uint8") seat = 0;
  @filter(owner) @type("string") prompt = "";
  /** What each offered value means, other than a province's number. */
  @filter(owner) @type({ map: "string" }) labels = new MapSchema<string>();
}

/** A payment under way. Nothing is bowed or spent until `covered` reaches `price`. */
export class Payment extends Schema {
  /** The name of the card that it is for. */
  @type("string") card = "";
  @type("number") price = 0;
  /** The pool, plus the yield of the producers picked. */
  @type("number") covered = 0;
  @type(["uint32"]) producers = new ArraySchema<number>();
}

/** The whole game. `active` is the seat whose turn it is. */
export class DynastyState extends GameState {
  @type([Player]) seats = new ArraySchema<Player>();
  @type("uint8") first = 0;
  @type("uint8") turn = 0;
  /** The seat to move, unless there is a question. */
  @type("uint8") priority = 0;
  /** Passes in a row in this Action phase. */
  @type("uint8") passes = 0;
  /** The seat with the Imperial Favor, or `NONE`. */
  @type("int8") favor = NONE;
  /** The seat for which a loss condition fired, or `NONE`. */
  @type("int8") loser = NONE;
  /** Both seats' cards in play, by id. Ids count up in the order of play. */
  @type({ map: Card }) battlefield = new MapSchema<Card>();
  @type(Question) question?: Question;
  @type(Payment) payment?: Payment;

  /** Every card, pool, once-per flag and pending step. What is sent is copied out of it. */
  board: Board = newBoard({ ...cardRules, cards: new Map() }, 2);
  /** The phase is over as soon as no question is left. */
  closing = false;
}
