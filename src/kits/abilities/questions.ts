import type { Move, Offer } from "../../engine/offers.ts";

/**
 * What an action stops to ask one seat. Every way to fill in one of its offers must be legal.
 * Only `seat` is public: the rest may name cards that only that seat sees.
 */
export interface Question {
  seat: number;
  prompt: string;
  offers: Offer[];
  /** What to call the values on offer. */
  labels?: Record<string, string>;
}

/** One of a question's offers, filled in. The kit trusts that it was checked against them. */
export type Answer = Move;
