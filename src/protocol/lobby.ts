import type { Summary } from "./routes.ts";

/** What the lobby says of a match: the part of its summary that a move does not change. */
export type Listing = Pick<
  Summary,
  "id" | "game" | "status" | "createdAt" | "terms" | "seats" | "free" | "result"
>;

/** A public match with a free seat, in the form that Colyseus's `LobbyRoom` gives a room. */
export interface OpenTable {
  roomId: string;
  /** The game's id. */
  name: string;
  metadata: Listing;
}

/** The lobby's message `featured`: a few public matches of each game, the newest first. */
export interface Featured {
  playing: Listing[];
  over: Listing[];
}
