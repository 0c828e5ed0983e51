import type { Summary } from "./routes.ts";

/** What the lobby says of a match: the part of its summary that a move does not change. */
export type Listing = Pick<
  Summary,
  "id" | "game" | "status" | "createdAt" | "terms" | "seats" | "free" | "result"
>;

/**
 * A public match that has a free seat, and either has a player connected or is slow. It has the
 * form that Colyseus's `LobbyRoom` gives a room.
 */
export interface OpenTable {
  /** The match's id, for `joinById`. */
  roomId: string;
  /** The game's id. */
  name: string;
  /**
   * The `id`, `game`, `status`, `createdAt`, `terms`, `seats`, `free` and `result` of its summary.
   */
  metadata: Listing;
}

/**
 * Up to three public matches of each game in each list, the newest first. A match with delayed
 * spectators is never featured, because the list that it is in would tell how it stands.
 */
export interface Featured {
  playing: Listing[];
  over: Listing[];
}
