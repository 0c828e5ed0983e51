import { copyFields, copyState } from "../state/copy-state.ts";
import { plain } from "../state/plain.ts";
import type { Game } from "./definition.ts";
import type { Emitted, Result } from "./events.ts";
import type { Move, Offer } from "./offers.ts";
import type { Spec, StateOf } from "./spec.ts";
import type { Terms } from "./terms.ts";

/** A seat's turn as it is stored. Its deadline is worked out from `since`. */
export interface OpenTurn {
  id: number;
  offers: Offer[];
  /** When its clock started, in match time. */
  since: number;
  /** Set if the seat may answer, but need not: how many turns' time it has for that. */
  answerTime?: number;
  /** What the phase's `about` gave. */
  about?: unknown;
  /** When its user was found absent, and was given a last wait. */
  warnedAt?: number;
}

/** A request that was applied. It is kept so that a retry gets the same answer. */
export interface AppliedRequest extends Move {
  /** The turn's id for a move, and the client's own id for an action. */
  id: string | number;
  step: number;
}

/** The engine's own record of whoever holds a seat. It is not part of the game's state. */
export interface Holder {
  /** Null for a bot. */
  user: string | null;
  inRound: boolean;
  turn: OpenTurn | null;
  /** A sealed choice that waits for the others. */
  choice: Move | null;
  lastMove: AppliedRequest | null;
  lastAction: AppliedRequest | null;
  /** What the seat asked to do when the round ends. */
  afterRound: "sitOut" | "leave" | null;
  resigned: boolean;
  /** What is left of the time bank, in milliseconds. */
  bank: number;
  /** The `since` of the user's last turn if it timed out, or else null. */
  missed: number | null;
  awaySince: number;
  /** The seat's chips according to the ledger, including `topUp`. */
  banked: number;
  /** Chips that were bought during a round, and reach the table when it ends. */
  topUp: number;
  /** In a slow match: how many turns in a row have timed out. */
  misses?: number;
  /** In a staked match: how much of their last wait the user has used up. */
  waited?: number;
  /** When the user asked to leave after the round. */
  leavingSince?: number;
  /** A question that the seat left unanswered. It is not asked again until that changes. */
  passed?: Pick<OpenTurn, "offers" | "about"> | undefined;
  /** The clock of a whole turn, while another seat has to move in the middle of it. */
  suspended?: { since: number; at: number } | undefined;
  wantsPause?: boolean;
  /** Once they have left: what they were called. */
  name?: string;
}

/** Seats that are meant for certain users. */
export interface NamedSeats {
  /** By seat: a user's id, or null for anyone. */
  users: readonly (string | null)[];
  /** Whether nobody else may take such a seat, even if it is the last. */
  only: boolean;
}

/** What `undo` restores: the state before a move, and the mover's turn and time bank then. */
export interface UndoEntry {
  state: StateOf<Spec>;
  turn: OpenTurn | null;
  bank: number;
}

/** Everything that an input can change. It is plain data, and each input works on a copy. */
export interface Position {
  state: StateOf<Spec>;
  /** By seat; null for a free one. */
  holders: (Holder | null)[];
  /** The last few holders who left, so that a retried `leave` gets the same answer. */
  departed: readonly Holder[];
  /** Waiting for players, waiting for moves, in a phase's pause, or about to run its `exit`. */
  stage: "idle" | "asking" | "paused" | "closing";
  resumeAt: number;
  roundOpen: boolean;
  roundResult: Result | null;
  result: Result | null;
  /** How many of the bots in the terms have yet to be seated. */
  botsOwed: number;
  /** How many words of the random stream have been used. */
  draws: number;
  /** It is added to the id of each turn that opens. */
  turnBase?: number;
  /** The time that the rules get. It stands still during a `stop`. */
  time: number;
  /** How long it has stood still, in all. */
  stopped?: number;
  /** Set while the clocks are stopped. `until` counts the time that they have stood still. */
  stop?: { why: "agreed" | "absent"; until: number } | undefined;
  /** The `heardAt` at which the clocks were last stopped for an absent user. */
  waitedFor?: number;
  named?: NamedSeats;
  /** The user who sat down first. */
  maker?: string;
  /** Whether the host has said that play may start. */
  started?: boolean;
  /** The users who have been removed, and may not come back. */
  barred?: readonly string[];
  /** When a user last did anything. */
  heardAt: number;
  version: number;
  nextVersion: number;
  /** The seat that may undo, and an entry for each move that it can take back, oldest first. */
  undo: { seat: number; earlier: readonly UndoEntry[] } | null;
  /** This round's events, for bots. Kept only if the game defines `imagine`. */
  history: readonly Emitted[];
}

/** The state of a free seat: its class's defaults, with nothing of an earlier holder. */
export function emptySeat(spec: Spec, seat: number) {
  return plain(spec.seat, { seat });
}

/** The position of a new match, before its first input. */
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

/** A copy to change. Only `state` is copied deeply: replace other nested values, never mutate. */
export function copyPosition(position: Position): Position {
  const next = copyFields(position);
  next.state = copyState(position.state);
  next.holders = position.holders.map((holder) => holder && copyFields(holder));
  return next;
}
