import { ArraySchema, Schema, type } from "@colyseus/schema";

/** Who is looking: a seat's number, or null for a spectator. */
export type Viewer = number | null;

/**
 * How a seat's holder takes part in the match. Whether they are connected is a separate fact.
 *
 * - `empty`: nobody holds the seat. When someone leaves, they are paid out and the seat is reset.
 * - `waiting`: the holder is seated, and plays from the next round.
 * - `playing`: the holder is in this round.
 * - `away`: the holder is sitting out, has timed out or has no chips. The seat is kept for them.
 */
export type SeatStatus = "empty" | "waiting" | "playing" | "away";

/** What holds a seat: a person, a program that signed in with its own key, or one of our bots. */
export type PlayerKind = "person" | "agent" | "bot";

/** One seat at the table. Extend it with a game's own fields. Facedown writes the fields below. */
export class Seat extends Schema {
  /** This seat's number, from 0. */
  @type("uint8") seat = 0;
  /** The name of whoever holds the seat. */
  @type("string") name = "";
  /** How the holder takes part in the match. */
  @type("string") status: SeatStatus = "empty";
  /** Whether a person, an agent or a bot holds the seat. */
  @type("string") kind: PlayerKind = "person";
  /** Whether the holder is connected. */
  @type("boolean") connected = false;
}

/**
 * The root of a game's state. Extend it, and declare `seats` as an array of your `Seat` class. The
 * rules may write `active`, and Facedown writes the other fields below.
 */
export class GameState extends Schema {
  /** The current phase, or `waiting` while there are too few players. */
  @type("string") phase = "waiting";
  /** Counts from 1, and is 0 until play starts. */
  @type("number") round = 0;
  /** How many inputs have been stored. */
  @type("number") step = 0;
  /** The seat whose turn it is, in phases that are played in turn. Rules may write it. */
  @type("uint8") active = 0;
  /** Whether the match has ended. */
  @type("boolean") over = false;
  /** Who won, once it is over. Empty for a draw. */
  @type(["uint8"]) winners = new ArraySchema<number>();
  /**
   * Why the match is over: `finished`, `resigned`, `forfeited`, `abandoned`, `cancelled`, or a
   * reason of the game's own.
   */
  @type("string") ending = "";
}

/**
 * How one round came out. Declare `@type([RoundRecord]) history` in a state, and `endRound` keeps
 * the last 200 there. Extend it with the fields that you give `endRound` as its details.
 */
export class RoundRecord extends Schema {
  @type("number") round = 0;
  /** Empty for a draw. */
  @type(["uint8"]) winners = new ArraySchema<number>();
  /** By seat; empty if the rules gave none. */
  @type(["number"]) scores = new ArraySchema<number>();
  @type("string") reason = "";
}
