import type { Turn } from "../engine/match.ts";
import type { Move, Offer } from "../engine/offers.ts";
import type { Terms } from "../engine/terms.ts";
import type { Viewer } from "../state/classes.ts";
import type { Receipt } from "./ledger.ts";

/**
 * The message `update`. It follows the whole state on every join and reconnection, and the patch of
 * every step. When it arrives, `state.step` equals its `step`.
 */
export interface Update<Event = { type: string }, Offered = Offer, Action = Offer> {
  /** The step that it is about. */
  step: number;
  /** Your seat, or null if you are watching. */
  seat: Viewer;
  /** What happened in this step, without what you may not know. It is empty on a rejoin. */
  events: Event[];
  /** The seats that owe a move, or may answer one. */
  waiting: number[];
  /** In a match with a clock: the deadline of each of `waiting`, in epoch milliseconds. */
  deadlines?: (number | null)[];
  /**
   * Your open decision, or null. Its `id` lasts until the decision is answered, withdrawn or
   * altered, and is never used again. Several updates can carry the same turn, so answer each id
   * once. Its `deadline` is in epoch milliseconds.
   */
  turn: Turn<Offered> | null;
  /** Your sealed choice, while it waits for the other seats' choices. */
  chosen?: Move;
  /** The moves that you have set in advance, while they stand. */
  plan?: Plan;
  /** While someone wants a pause, or the clocks are stopped. `until` is null while they run. */
  pause?: { wanted: number[]; until: number | null };
  /** While the match waits for its host to start it: the host's seat, and the code to join it by. */
  host?: { seat: number | null; code?: string | undefined };
  /** In a game that has chat channels: those that you may speak in. */
  channels?: string[];
  /**
   * What you may do out of turn, as offers. It is sent on joining and when it changes, so keep the
   * last.
   */
  actions?: Action[];
  /** On joining: the match's terms, with the defaults filled in. */
  terms?: Terms;
  /**
   * On joining: the server's time, in epoch milliseconds. Count deadlines down from it, because a
   * device's clock may be wrong.
   */
  now?: number;
  /** On joining with no token, and on reconnecting after that: the new guest's token. */
  token?: string;
  /** When the bank has paid you out: the head of your ledger's hash chain. */
  receipt?: Receipt;
}

/**
 * The message `chat`. The last 100 lines of each channel are stored, and after each join or
 * reconnection you are sent the last 100 that you may read.
 *
 * What the seats say at the table reaches spectators after the `spectatorDelay`. What spectators
 * say reaches the seats only once the match is over.
 *
 * In chat and in names, control characters, line breaks and marks that reverse the direction of
 * text become spaces. Markup is left as it is, so show both as plain text.
 */
export interface ChatLine {
  /** The same line has the same id when it is sent again after a rejoin. */
  id: string;
  /** The speaker's seat, or null for a spectator. */
  seat: Viewer;
  name: string;
  text: string;
  channel: string;
  /** When it was said, in epoch milliseconds. */
  at: number;
  /** The step after which it was said. */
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

/**
 * The message `rematch`, and the answer to the request. The first player to ask creates a private
 * match on the same terms, with as many bots, in which everyone has moved on by one seat. Every
 * player who asks gets its `id`, and takes their seat by joining it. Someone who cannot pay its
 * stake is refused.
 *
 * The offer stands for 15 seconds, and then for as long as the asker sits in the new match. Unless
 * the match is slow, leaving its room before the start gives the seat up and refunds the stake.
 */
export interface Rematch {
  /** The new match. */
  id: string;
  /** Who asked, by their seat in the match that is over. */
  seat: number;
}

/** The code with which a socket was closed. */
export const CLOSE = {
  /** A newer connection of the same user has taken the seat. Join again only if the player asks. */
  replaced: 4100,
  /** The match has moved to another room. Join again. */
  moved: 4101,
  /** The client passed a limit, which the reason names. You may join again. */
  pastLimit: 4102,
  /**
   * The user is banned, or their token or key was revoked. The reason says which. Do not join
   * again.
   */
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
