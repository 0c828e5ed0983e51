// The names of all that crosses a socket. The reference is generated from these declarations.
import type { Argument } from "../engine/choices.ts";
import type { Refusal } from "../engine/refusal.ts";
import type { Featured, OpenTable } from "./lobby.ts";
import type { ChatLine, Plan, Rematch, Update } from "./messages.ts";

/**
 * What a match's room sends. Listen with `room.onMessage(name, listener)`. Messages hold nothing
 * but standard MessagePack.
 */
export interface Messages {
  /** Follows the whole state on every join and reconnection, and the patch of every step. */
  update: Update;
  /** A line that you may read, your own included. */
  chat: ChatLine;
  /** Another player offers a rematch. It is sent again whenever you join the old match. */
  rematch: Rematch;
  /** The offer of a rematch has ended. */
  rematchWithdrawn: object;
  /**
   * Answers a request that came by `room.send` and was refused. `request` is its name. It also
   * answers a message that is malformed or past a limit.
   */
  refused: Refusal & { request: string };
}

/**
 * What a client sends, with `room.request(name, body)`. A refusal rejects, with the
 * [refusal](errors.md) as `error.reason`, and the connection stays open. An empty list will do for
 * an empty object in options, `args` and counts, since Lua cannot tell the two apart. Games of
 * shared objects have further requests of their own.
 */
export interface Requests {
  /**
   * Answers the turn whose id is `turn`. It resolves to `{ step }` once the move is stored, after
   * its patch and its `update`. Sending your last move again gives the same answer and does nothing,
   * also on a new connection or after a restart.
   */
  move: { turn: number; name: string; args?: Record<string, Argument> };
  /**
   * Takes an action, and resolves as `move` does. Make up an `id` for each: a number, or up to 64
   * characters. If you give the `step` that you chose the action in, it is refused when its meaning
   * has changed since.
   */
  act: { id: number | string; step?: number; name: string; args?: Record<string, Argument> };
  /** Sets up to 8 moves in advance, and resolves to `{}`. With no moves, it drops your plan. */
  plan: Plan;
  /** Says a line, by default to the whole table, and resolves to `{}`. */
  chat: { text: string; channel?: string };
  /** Once the game is over, asks for the next match. It resolves to a `Rematch`. */
  rematch: undefined;
}

/**
 * What the room `lobby` sends. The first three are those of Colyseus's `LobbyRoom`. To follow one
 * game, join with `{ filter: { name: GAME } }`, or send the message `filter` with `{ name }`. Send
 * `{}` for every game. Any other filter is refused with `bad-args`.
 *
 * The limits of a game's room hold here too, and a filter counts as a fifth of `messagesPerSecond`.
 * Each process has one lobby, which holds up to `spectators` clients. A move costs the lobby
 * nothing, and with no clients it reads nothing.
 *
 * In your own Colyseus app, a room that you define as `lobby` takes the name. Colyseus's
 * `LobbyRoom` is told of open tables too, but it trusts its clients' filters. Ours lists none of
 * your other rooms.
 */
export interface LobbyMessages {
  /** The 20 newest open tables of each game. It is sent on joining and after each filter. */
  rooms: OpenTable[];
  /** A table that is new or has changed. Changes are gathered for a quarter of a second. */
  "+": [roomId: string, table: OpenTable];
  /** The `roomId` of a table that is no longer open. */
  "-": string;
  /** It is sent on joining, and within three seconds of a change. */
  featured: Featured;
}
