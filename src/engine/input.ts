import type { PlayerKind } from "../state/classes.ts";
import type { Seed } from "./chance.ts";
import type { Move } from "./offers.ts";

/** Someone who can hold a seat. */
export interface User {
  id: string;
  name: string;
  kind: Exclude<PlayerKind, "bot">;
}

/** One change to a match. Inputs are stored, and replaying them from the seed rebuilds it. */
export type Input =
  | { type: "sit"; user: User; buyIn?: number }
  /** The bots that the terms ask for take their seats. */
  | { type: "bots" }
  /** `bot` is set if a bot made the move, in its own seat or for a user who is away. */
  | ({ type: "move"; seat: number; bot?: true } & Move)
  /** With `guarded`, a seat is asked again if the action changes what its sealed choice meant. */
  | ({ type: "act"; seat: number; id: string | number; guarded?: true } & Move)
  | { type: "command"; seat: number; name: string; data: unknown }
  /** `of` names what ran out, where that is not an ordinary turn. An `excused turn` starts again. */
  | {
      type: "timeout";
      seat: number;
      of?: "answer" | "patience" | "slow turn" | "staked turn" | "excused turn";
    }
  /** An operator removes a user for good. */
  | { type: "kick"; seat: number }
  /** The clocks stop until the match's only user is back. */
  | { type: "wait" }
  /** The clocks start again, because that user is `back`, or because the pause has run out. */
  | { type: "unpause"; back?: true }
  /** A user who was away, and whose seat a bot was playing, has reconnected. */
  | { type: "back"; seat: number }
  /** A pause is over. */
  | { type: "resume" }
  | { type: "alarm" }
  /** A user has been away for `idleSeconds`, and loses their seat. */
  | { type: "lapse"; seat: number }
  /** The seat wins, as every other has resigned or been knocked out. */
  | { type: "walkover"; seat: number }
  /** `winners` were kept waiting by the others. Logs of 0.1.0 do not name them. */
  | { type: "abandon"; winners?: number[] }
  /** A table switches to a newer version of its rules, from its next round. */
  | { type: "upgrade"; version: number }
  /** The first input after the game's `migrate` has run. The new rules work out the offers. */
  | { type: "migrate" };

/** When an input arrived and who was connected. It is stored with the input, for replay. */
export interface InputStamp {
  /** Milliseconds since the match was created, not counting any time that no server was up. */
  time: number;
  /** A bit for each seat whose holder is connected. */
  connected: number;
  /** What this input draws from, in place of the match's own seed. */
  seed?: Seed | (() => Seed) | undefined;
  /** From this input on, it is added to the id of each turn that opens. */
  turnBase?: number | undefined;
}
