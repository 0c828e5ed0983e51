import { ArraySchema, filter, GameState, owner, RoundRecord, Schema, Seat, type } from "facedown";
import type { Card } from "./cards.ts";
import type { Draft } from "./draft.ts";

/** A centre card or a build: a `Pile` as it is sent. */
export class CentrePile extends Schema {
  @type(["uint8"]) cards = new ArraySchema<Card>();
  @type("uint16") value = 0;
}

/** A wild card that a player means to play on a pile. */
export class DraftWild extends Schema {
  @type("uint8") card: Card = 0;
  @type("uint8") pile = 0;
}

/** The picks of a turn so far: a `Draft` as it is sent. */
export class TurnDraft extends Schema {
  @type([DraftWild]) wilds = new ArraySchema<DraftWild>();
  @type("string") play: Draft["play"] = "";
  @type("uint8") card: Card = 0;
  @type(["uint8"]) piles = new ArraySchema<number>();
}

/** A Numero player. */
export class Player extends Seat {
  @filter(owner) @type(["uint8"]) hand = new ArraySchema<Card>();
  @filter(owner) @type(TurnDraft) draft = new TurnDraft();
  @type("uint8") cardCount = 0;
  /** The winning pile. Every card in it was taken in plain sight. */
  @type(["uint8"]) won = new ArraySchema<Card>();
  /** How many times they have cleared the centre in this round. */
  @type("uint8") clears = 0;
  /** The sum of their scores in the rounds that have ended. */
  @type("int16") total = 0;
}

/** A round's result, with what each seat's score was made of. */
export class NumeroRound extends RoundRecord {
  @type(["uint8"]) won = new ArraySchema<number>();
  @type(["uint8"]) clears = new ArraySchema<number>();
  @type(["uint8"]) held = new ArraySchema<number>();
}

/** The table of `arena` and of `dealer`. */
export class NumeroState extends GameState {
  @type([Player]) seats = new ArraySchema<Player>();
  @type([CentrePile]) centre = new ArraySchema<CentrePile>();
  @type("uint8") deckCount = 0;
  /** The seat that played first in this round. */
  @type("uint8") leader = 0;
  /** The seat that took last, or -1. */
  @type("int8") lastTaker = -1;
  /** The seat that ran out of cards, which starts the last plays, or -1. */
  @type("int8") wentOut = -1;
  @type([NumeroRound]) history = new ArraySchema<NumeroRound>();
  deck: Card[] = [];
}
