import { copy, plain } from "../state/plain.ts";
import type { Game } from "./definition.ts";
import type { Emitted, Result } from "./events.ts";
import type { Move, Offer } from "./offers.ts";
import type { Spec, StateOf } from "./spec.ts";
import type { Terms } from "./terms.ts";

/** A seat's open decision. */
export interface OpenTurn {
  id: number;
  offers: Offer[];
  /** When its clock started. */
  since: number;
}

/** A request that was carried out, so that it gets the same answer if it comes again. */
export interface Answered extends Move {
  /** The turn's id for a move, and the client's own id for an action. */
  id: string | number;
  step: number;
}

/** What the engine knows of whoever holds a seat, beyond the game's state. */
export interface Holder {
  /** Null for a bot. */
  user: string | null;
  inRound: boolean;
  turn: OpenTurn | null;
  /** A sealed choice that waits for the others. */
  choice: Move | null;
  lastMove: Answered | null;
  lastAction: Answered | null;
  /** What the seat asked to do when the round ends. */
  afterRound: "sitOut" | "leave" | null;
  resigned: boolean;
  /** What is left of the time bank, in milliseconds. */
  bank: number;
  /** When the clock of the last turn started, if that turn timed out. */
  missed: number | null;
  awaySince: number;
  /** The chips that the ledger says are this seat's, `topUp` among them. */
  banked: number;
  /** Chips that were bought during a round, and reach the table when it ends. */
  topUp: number;
}

/** How things stood before a move that can be taken back. */
export interface Earlier {
  state: StateOf<Spec>;
  /** Its seat's turn and time bank then. */
  turn: OpenTurn | null;
  bank: number;
}

/** Everything that an input can change. It is plain data, and never changed once it is made. */
export interface Position {
  state: StateOf<Spec>;
  /** By seat; null for a free one. */
  holders: (Holder | null)[];
  /** The last few who left, so that a `leave` that is sent twice gets its answer. */
  departed: readonly Holder[];
  stage: "idle" | "asking" | "paused" | "closing";
  resumeAt: number;
  roundOpen: boolean;
  roundResult: Result | null;
  result: Result | null;
  botsOwed: number;
  /** How far into the stream of chance the match is. */
  draws: number;
  time: number;
  /** When a user last did anything. */
  heardAt: number;
  version: number;
  nextVersion: number;
  /** What came before one seat's latest moves, while those can be taken back. */
  undo: { seat: number; earlier: readonly Earlier[] } | null;
  /** This round's events, for games that can `imagine`. */
  history: readonly Emitted[];
}

/** A free seat, with nothing left of whoever held it. */
export function emptySeat(spec: Spec, seat: number) {
  return plain(spec.seat, { seat });
}

/** A match before anything has happened to it. */
export function firstPosition({ spec }: Game, terms: Terms, version: number): Position {
  const seats = Array.from({ length: terms.seats }, (_, seat) => emptySeat(spec, seat));
  return {
    state: plain(spec.state, { seats }),
    holders: seats.map(() => null),
    departed: [],
    stage: "idle",
    resumeAt: 0,
    roundOpen: false,
    roundResult: null,
    result: null,
    botsOwed: terms.bots,
    draws: 0,
    time: 0,
    heardAt: 0,
    version,
    nextVersion: version,
    undo: null,
    history: [],
  };
}

/** A copy to work on. What a holder or the position points at is replaced, never changed. */
export function draftOf(position: Position): Position {
  return {
    ...position,
    state: copy(position.state),
    holders: position.holders.map((holder) => holder && { ...holder }),
  };
}
