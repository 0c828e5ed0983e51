import type { EventOf } from "../engine/events.ts";
import type { Spec, StateOf } from "../engine/spec.ts";
import type { Terms } from "../engine/terms.ts";
import type { Viewer } from "../state/classes.ts";

/** One step of a match, as the caller of an export saw it. */
export interface SeenStep<S extends Spec = Spec> {
  step: number;
  /** When it was made, in epoch milliseconds. */
  at: number;
  /** The seat that the caller held after it. */
  seat: Viewer;
  events: EventOf<S>[];
  /** The state after it, less what the caller could not see. */
  view(): StateOf<S>;
}

/** All that an export is made from. It holds nothing that the caller did not see. */
export interface MatchRecord<S extends Spec = Spec> {
  id: string;
  terms: Terms<S>;
  /** The request's query, such as `{ round: "3" }`. */
  query: Record<string, string>;
  steps: AsyncIterable<SeenStep<S>>;
}

/** A file format that a game's matches can be downloaded in. */
export interface Export<S extends Spec = Spec> {
  extension: string;
  contentType: string;
  /** Gives the file, or null if the record holds nothing of what was asked for. */
  write(record: MatchRecord<S>): Promise<string | null>;
}
