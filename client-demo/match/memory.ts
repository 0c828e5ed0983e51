// What this browser remembers of the guest's latest matches, which the server does not tell.
import type { Offer } from "facedown";
import { keep, recall } from "../shell/kept.ts";

const NAME = "matches";
const MOST_MATCHES = 60;

/** What is remembered of one match. */
export interface Memory {
  /** The last step that was on screen. */
  seen?: number;
  /** The latest offers of each move. */
  offers?: Offer[];
  /** The match that this one is the rematch of, and the names of its other players. */
  follows?: { id: string; others: string[] };
  /** The rematch that the guest has asked for or accepted. */
  rematch?: string;
}

function all(): [string, Memory][] {
  const kept = recall(NAME);
  return Array.isArray(kept) ? kept : [];
}

/** What is remembered of a match, which may be nothing. */
export const memoryOf = (id: string): Memory => new Map(all()).get(id) ?? {};

/** Adds to that. The match that has gone longest without a change is forgotten first. */
export function memorize(id: string, more: Memory): void {
  const others = all().filter(([other]) => other !== id);
  keep(NAME, [...others, [id, { ...memoryOf(id), ...more }]].slice(-MOST_MATCHES));
}
