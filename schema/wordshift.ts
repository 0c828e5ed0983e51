import { ArraySchema, args, GameState, MapSchema, Schema, Seat, spec, type, z } from "facedown";
import { description, meanings } from "./wordshift/description.ts";
import type { Direction, Noun, Property, Word } from "./wordshift/words.ts";

/** The titles of the level files, in their order. Each level builds on those before it. */
export const LEVEL_TITLES = [
  "The Reed Bed",
  "Heavy Going",
  "Unsaid",
  "The Last Word",
  "Crossword",
  "The Understudy",
  "Ballast",
  "Mighty Oaks",
  "Prickly Prize",
  "The Thaw",
  "In Step",
  "Stay As You Are",
  "Tick Tock",
  "Self-Made",
] as const;

/** One object on the board. It keeps its id when it moves, changes, or comes back by an undo. */
export class Piece extends Schema {
  @type("uint32") id = 0;
  @type("string") kind: Word = "otter";
  /** True for a tile that bears the word `kind`, and false for the thing itself. */
  @type("boolean") word = false;
  /** The column, from 0 at the left. */
  @type("uint8") x = 0;
  /** The row, from 0 at the top. */
  @type("uint8") y = 0;
}

/** One rule in force. A sentence with AND gives one for each subject and property. */
export class Sentence extends Schema {
  @type("string") subject: Noun = "otter";
  @type("string") property: Noun | Property = "you";
  /** The ids of the tiles that spell it, in reading order. */
  @type(["uint32"]) tiles = new ArraySchema<number>();
}

/** A level in play. Nothing in it is secret. */
export class WordshiftState extends GameState {
  @type([Seat]) seats = new ArraySchema<Seat>();
  @type("string") title = "";
  @type("string") hint = "";
  @type("uint8") width = 0;
  @type("uint8") height = 0;
  /** By id. */
  @type({ map: Piece }) pieces = new MapSchema<Piece>();
  @type([Sentence]) sentences = new ArraySchema<Sentence>();
  /** No YOU is left, so nothing can move until an undo or a restart. */
  @type("boolean") lost = false;
  /** Every turn counts: steps, undos, restarts, passes and time-outs. */
  @type("uint16") movesLeft = 0;
  /** Whether the last turn was let go. */
  @type("boolean") passed = false;
  nextId = 0;
  /** For each move that can be undone, what it changed. */
  past: string[] = [];
}

/** A grid puzzle whose rules are word tiles on the board. Two seats solve it together. */
export const wordshift = spec({
  id: "wordshift",
  name: "Wordshift",
  description,
  meanings,
  state: WordshiftState,
  seats: { min: 1, max: 2 },
  phases: ["play"],
  moves: { step: args<{ direction: Direction }>(), undo: {}, restart: {}, pass: {} },
  events: {
    stepped: args<{ seat: number; direction: Direction; walked: number[]; pushed: number[] }>(),
    changed: args<{ id: number; from: Noun; to: Noun; splitFrom?: number }>(),
    destroyed: args<{
      id: number;
      kind: Word;
      word: boolean;
      x: number;
      y: number;
      by: "sink" | "hot" | "defeat";
    }>(),
    ruleMade: args<{ subject: Noun; property: Noun | Property }>(),
    ruleBroken: args<{ subject: Noun; property: Noun | Property }>(),
    won: args<{ ids: number[] }>(),
    lost: {},
    tookBack: args<{ seat: number }>(),
    restarted: args<{ seat: number }>(),
    passed: args<{ seat: number }>(),
  },
  rules: z.object({
    level: z.enum(LEVEL_TITLES).default(LEVEL_TITLES[0]).describe("The level to play"),
    moveLimit: z
      .int()
      .min(1)
      .max(10_000)
      .default(1000)
      .describe("The match ends unsolved after this many turns"),
  }),
});

/** The type of the game's spec, for `StateOf`, `EventOf` and their like. */
export type Wordshift = typeof wordshift;
