import type { Receipt } from "../bank/entry.ts";
import type { Move, Offer } from "../engine/offers.ts";
import type { Joining } from "../engine/spec.ts";
import type { Terms } from "../engine/terms.ts";
import type { PlayerKind, SeatStatus, Viewer } from "../state/classes.ts";

/** The message `update`: sent after the full state on every join, and after each step's patch. */
export interface Update<Event = { type: string }> {
  step: number;
  seat: Viewer;
  events: Event[];
  /** The seats that owe a move. */
  waiting: number[];
  /** In a match with a clock: the deadline of each of `waiting`, in epoch milliseconds. */
  deadlines?: (number | null)[];
  turn: { id: number; offers: Offer[]; deadline: number | null } | null;
  /** The receiver's sealed choice, while it waits. */
  chosen?: Move;
  /** On joining, and when it changes. */
  actions?: Offer[];
  /** On joining. */
  terms?: Terms;
  /** On joining with no token: the new guest's. */
  token?: string;
  /** On being paid out by the bank: the head of the receiver's hash chain. */
  receipt?: Receipt;
}

/** The message `chat`. */
export interface ChatLine {
  seat: Viewer;
  name: string;
  text: string;
}

/** The message `rematch`, and the answer to the request. */
export interface Rematch {
  /** The new match. */
  id: string;
  /** Who asked first. */
  seat: number;
}

/** What anyone may know of a match. */
export interface Summary {
  id: string;
  game: string;
  status: "waiting" | "playing" | "over" | "void";
  private: boolean;
  /** In epoch milliseconds. */
  createdAt: number;
  terms: Terms;
  /** Seconds that spectators are kept behind. */
  spectatorDelay: number;
  step: number;
  round: number;
  seats: { name: string; status: SeatStatus; kind: PlayerKind }[];
  /** How many users could still sit down. */
  free: number;
  waiting: number[];
  result: { winners: number[]; scores?: number[]; reason?: string } | null;
}

/** Our own reasons for closing a connection, beside Colyseus's. */
export const CLOSE = {
  /** The seat was taken up by a newer connection of the same user. */
  replaced: 4100,
  /** Another room has the match now: join it again. */
  moved: 4101,
  /** The client passed a limit, which the reason names. */
  pastLimit: 4102,
} as const;

/** The answer of `GET /games/:game/:id/replay`. */
export interface ReplayStep<State = object, Event = { type: string }> {
  step: number;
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
  seats: { min: number; max: number };
  defaultSeats: number;
  turnBased: boolean;
  joining: Joining;
  /** The rules options, as a JSON Schema. */
  rules: object;
  /** The bots that a match can ask for as its `level`. */
  levels: string[];
  /** The names that `GET /games/:game/:id/export/:name` takes. */
  exports: string[];
  usesBank: boolean;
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
