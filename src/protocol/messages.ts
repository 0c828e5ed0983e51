import type { Move, Offer } from "../engine/offers.ts";
import type { Terms } from "../engine/terms.ts";
import type { Viewer } from "../state/classes.ts";
import type { Receipt } from "./ledger.ts";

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
  /** On joining: the server's time, in epoch milliseconds, which deadlines are measured by. */
  now?: number;
  /** On joining with no token: the new guest's. */
  token?: string;
  /** When the bank has paid the receiver out. */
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

/** Our own reasons for closing a connection, beside Colyseus's. */
export const CLOSE = {
  /** The seat was taken up by a newer connection of the same user. */
  replaced: 4100,
  /** Another room has the match now: join it again. */
  moved: 4101,
  /** The client passed a limit, which the reason names. */
  pastLimit: 4102,
  /** The agent's key has been revoked. */
  revoked: 4103,
} as const;
