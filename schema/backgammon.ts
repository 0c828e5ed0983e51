import { ArraySchema, args, GameState, RoundRecord, Schema, Seat, spec, type, z } from "facedown";
import { description, meanings } from "./backgammon/description.ts";
import { startingSide } from "./backgammon/position.ts";
import { CENTRED, type Result } from "./backgammon/scoring.ts";
import type { Step } from "./backgammon/steps.ts";

/** A backgammon player. */
export class Player extends Seat {
  /** How many checkers are in each place, from this player's side: 0 is off and 25 the bar. */
  @type(["uint8"]) checkers = new ArraySchema<number>(...startingSide());
  /** Points in the match. */
  @type("uint16") score = 0;
  /** The most that this player has offered to resign in this turn. */
  @type("string") resigned: Result | "" = "";
}

/** One checker moved by one die: a `Step` as it is sent. */
export class CheckerStep extends Schema {
  @type("uint8") from = 0;
  @type("uint8") to = 0;
  @type("uint8") die = 0;
  @type("boolean") hit = false;
}

/** The doubling cube. Its owner is a seat, or -1 while it is in the middle. */
export class DoublingCube extends Schema {
  @type("uint16") value = 1;
  @type("int8") owner = CENTRED;
}

/** One game of the match. Its `reason` is an `Ending`, and `scores` has the points that it gave. */
export class GameRecord extends RoundRecord {
  @type("string") result: Result = "single";
  @type("uint16") cube = 1;
  @type("boolean") crawford = false;
}

/** How a game can end. */
export type Ending = "bear-off" | "drop" | "resign";

/** A match. Nothing in it is hidden. `round` is the number of the game. */
export class BackgammonState extends GameState {
  @type([Player]) seats = new ArraySchema<Player>();
  /** The two dice of the turn in hand; empty before they are rolled. */
  @type(["uint8"]) dice = new ArraySchema<number>();
  /** The dice that have yet to be played: up to four for doubles. */
  @type(["uint8"]) unplayed = new ArraySchema<number>();
  /** The steps of the turn in hand, which are on the board but not confirmed. */
  @type([CheckerStep]) steps = new ArraySchema<CheckerStep>();
  @type(DoublingCube) cube = new DoublingCube();
  /** Whether this is the Crawford game. */
  @type("boolean") crawford = false;
  /** The seat whose resignation waits for an answer, or -1. */
  @type("int8") resigning = -1;
  @type([GameRecord]) history = new ArraySchema<GameRecord>();
}

/** Backgammon, as a match with the doubling cube. */
export const backgammon = spec({
  id: "backgammon",
  name: "Backgammon",
  description,
  meanings,
  state: BackgammonState,
  seats: 2,
  phases: ["opening", "roll", "doubled", "move", "blocked", "score"],
  moves: {
    roll: {},
    move: args<{ from: number; to: number }>(),
    confirm: {},
    double: {},
    take: {},
    drop: {},
    accept: {},
    decline: {},
  },
  actions: { resign: args<{ level: Result }>() },
  events: {
    started: args<{ game: number; crawford: boolean }>(),
    /** One die for each seat. A tie is followed by another. */
    opened: args<{ dice: number[] }>(),
    rolled: args<{ seat: number; dice: number[] }>(),
    /** One step, which may yet be taken back. */
    moved: args<{ seat: number } & Step>(),
    /** A whole turn, for good. It has no steps if the seat was blocked. */
    played: args<{ seat: number; dice: number[]; steps: Step[] }>(),
    doubled: args<{ seat: number; value: number }>(),
    took: args<{ seat: number; value: number }>(),
    dropped: args<{ seat: number }>(),
    resignationOffered: args<{ seat: number; level: Result; points: number }>(),
    resignationDeclined: args<{ seat: number }>(),
    won: args<{ seat: number; points: number; result: Result; ending: Ending }>(),
  },
  rules: z.object({
    points: z.int().min(1).max(99).default(5).describe("Points that win the match"),
    stake: z.int().min(0).max(1_000_000).default(0).describe("Chips that each player puts up"),
  }),
});

/** The type of the spec. */
export type Backgammon = typeof backgammon;
