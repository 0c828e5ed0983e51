import type { Turn } from "../engine/match.ts";
import type { Move, Offer } from "../engine/offers.ts";
import type { Terms } from "../engine/terms.ts";
import type { Viewer } from "../state/classes.ts";
import type { Receipt } from "./ledger.ts";

/** The message `update`: sent after the full state on every join, and after each step's patch. */
export interface Update<Event = { type: string }, Offered = Offer, Action = Offer> {
  step: number;
  seat: Viewer;
  events: Event[];
  /** The seats that owe a move, or may answer one. */
  waiting: number[];
  /** In a match with a clock: the deadline of each of `waiting`, in epoch milliseconds. */
  deadlines?: (number | null)[];
  turn: Turn<Offered> | null;
  /** The receiver's sealed choice, while it waits. */
  chosen?: Move;
  /** The move that the receiver has set in advance, while it stands. */
  plan?: Plan;
  /** While someone wants a pause, or the clocks are stopped. `until` is null while they run. */
  pause?: { wanted: number[]; until: number | null };
  /** While the match waits for its host to start it: the host's seat, and the code to join it by. */
  host?: { seat: number | null; code?: string | undefined };
  /** In a game that has chat channels: those that the receiver may speak in. */
  channels?: string[];
  /** On joining, and when it changes. */
  actions?: Action[];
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
  /** The same line has the same id when it is sent again after a rejoin. */
  id: string;
  seat: Viewer;
  name: string;
  text: string;
  channel: string;
  /** When it was said, in epoch milliseconds, and after which step. */
  at: number;
  step: number;
  /** Present if it was said before the receiver joined. */
  earlier?: true;
}

/** The request `plan`: moves that are set in advance. */
export interface Plan {
  /** When the seat's turn comes, the first of these that is legal is made. */
  moves: Move[];
  /** Make it on every turn, until the seat is offered other moves than the first time. */
  repeat?: boolean | undefined;
}

/** The answer of `GET /games/:game/:id/turn`. */
export interface PolledTurn extends Update {
  state: object;
  actions: Offer[];
}

/** The message `rematch`, and the answer to the request. */
export interface Rematch {
  /** The new match. */
  id: string;
  /** Who asked, by their seat in the match that is over. */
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
  /** The user's token or key has been revoked, or they have been banned. The reason says which. */
  revoked: 4103,
} as const;

/** The codes of WebSockets and of Colyseus that a client may also see. */
export const STANDARD_CLOSE = {
  /** The connection was lost. Join again. */
  lost: 1006,
  /** A frame was far larger than `frameBytes`. Join again, and do not send that frame. */
  tooLarge: 1009,
  /** You left. You may join again. */
  left: 4000,
  /** The server is stopping. Join again. */
  stopping: 4001,
  /** The SDK's own reconnection was refused. Join again. */
  notReconnected: 4003,
} as const;
