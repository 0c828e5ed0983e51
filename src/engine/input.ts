import type { PlayerKind } from "../state/classes.ts";
import type { Move } from "./offers.ts";

/** Someone who can hold a seat. */
export interface User {
  id: string;
  name: string;
  kind: Exclude<PlayerKind, "bot">;
}

/** Something that happens to a match. A match is its seed and a list of these. They are stored. */
export type Input =
  | { type: "sit"; user: User; buyIn?: number }
  /** The bots that the terms ask for take their seats. */
  | { type: "bots" }
  /** With `bot`, the move was made by a bot or a stand-in, and not by a user. */
  | ({ type: "move"; seat: number; bot?: true } & Move)
  | ({ type: "act"; seat: number; id: string | number } & Move)
  | { type: "command"; seat: number; name: string; data: unknown }
  | { type: "timeout"; seat: number }
  /** Someone for whom a bot stands in has connected again. */
  | { type: "back"; seat: number }
  /** A pause is over. */
  | { type: "resume" }
  | { type: "alarm" }
  /** A seat was held for someone who never came back. */
  | { type: "lapse"; seat: number }
  | { type: "abandon" }
  /** A table takes up a newer version of its rules, from its next round. */
  | { type: "upgrade"; version: number };

/** The circumstances of an input. They are stored with it. */
export interface Moment {
  /** Milliseconds since the match was created, not counting any time that no server was up. */
  time: number;
  /** A bit for each seat whose holder is connected. */
  connected: number;
}
