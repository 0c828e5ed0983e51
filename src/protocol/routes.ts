import type { Joining } from "../engine/spec.ts";
import type { Terms } from "../engine/terms.ts";
import type { PlayerKind, SeatStatus, Viewer } from "../state/classes.ts";

/** What anyone may know of a match. */
export interface Summary {
  id: string;
  game: string;
  /** A match is `void` if the operator closed it and its chips were given back. */
  status: "waiting" | "playing" | "over" | "void";
  /** Present while the server's rules cannot replay the match. It waits, with its clocks stopped. */
  held?: true;
  /** Present while its clocks are stopped, by agreement or until an absent player is back. */
  paused?: true;
  private: boolean;
  /** In epoch milliseconds. */
  createdAt: number;
  terms: Terms;
  /** Seconds that spectators are kept behind. */
  spectatorDelay: number;
  /** The id of the tournament that it is part of. */
  tournament?: string;
  /** In a listing, `step`, `round` and `waiting` can lag behind play. */
  step: number;
  round: number;
  seats: { name: string; status: SeatStatus; kind: PlayerKind }[];
  /** How many users could still sit down. */
  free: number;
  /** The seats that owe a move, or may answer one. */
  waiting: number[];
  result: { winners: number[]; scores?: number[]; reason?: string } | null;
}

/** One entry of `GET /me/matches`. */
export interface OwnMatch extends Summary {
  /** Null once the caller has left, and while a seat that is kept for them is still free. */
  seat: Viewer;
  yourTurn: boolean;
  /** Present if that turn is an answer out of turn, which may be left. */
  optional?: true;
  /** When the caller's turn times out, in epoch milliseconds. */
  deadline: number | null;
}

/** The answer of `GET /games/:game/:id/replay`. */
export interface ReplayStep<State = object, Event = { type: string }> {
  step: number;
  /** In a migrated match, the step that its replay starts at. Asking for an earlier one gives it. */
  first?: number;
  steps: number;
  state: State;
  events: Event[];
  /** The seat that the caller held then. */
  seat: Viewer;
  /** When the step was made, in epoch milliseconds. */
  at: number;
}

/** One entry of `GET /games/:game/:id/events`. */
export interface StepEvents<Event = { type: string }> {
  step: number;
  events: Event[];
}

/** One entry of `GET /games`. */
export interface GameInfo {
  id: string;
  name: string;
  /** The rules in words. It is empty if the game gives none. */
  description: string;
  /** What each move and action means, by its name. */
  meanings: Record<string, string>;
  /** The names of the game's own events. One that shares a name with the framework's replaces it. */
  events: string[];
  seats: { min: number; max: number };
  defaultSeats: number;
  turnBased: boolean;
  joining: Joining;
  /** The rule options, as a JSON Schema. */
  rules: object;
  /** The bots that a match can ask for as its `level`. */
  levels: string[];
  /** The names that `GET /games/:game/:id/export/:name` takes. */
  exports: string[];
  usesBank: boolean;
  /** The terms of the rated queue's matches, or null if the game has no such queue. */
  rated: Terms | null;
  /** The classes of its state, the root first. */
  classes: ClassOutline[];
}

/** One class of a game's state, with the fields that are sent. */
export interface ClassOutline {
  name: string;
  fields: FieldOutline[];
}

/** One field of a class. */
export interface FieldOutline {
  name: string;
  collection?: "array" | "map";
  /** The class of the field or of its items, as a place in `classes`. */
  class?: number;
  /** In a map of several classes: the class of each `kind` of item. */
  kinds?: Record<string, number>;
  /** Present if some viewers may not see it. */
  filter?: "owner" | "other";
  /** Present if it is sent through a codec. */
  encoded?: true;
}
