import type { Match } from "../engine/match.ts";
import { freeSeats } from "../engine/seats.ts";
import type { Hosting } from "../protocol/options.ts";
import type { Summary } from "../protocol/routes.ts";
import type { MatchRow } from "../store/write.ts";
import { ReplayError } from "./steps.ts";

/** What a summary needs beside the match itself. */
export interface Heading {
  id: string;
  createdAt: number;
  hosting: Hosting;
}

/** The heading of a stored match. */
export function headingOf({ id, created_at, hosting }: MatchRow): Heading {
  try {
    return { id, createdAt: created_at, hosting: JSON.parse(hosting) };
  } catch (error) {
    throw new ReplayError(id, "its options cannot be read", error);
  }
}

/** What anyone may know of a match. */
export function summaryOf({ id, createdAt, hosting }: Heading, match: Match): Summary {
  const { over, round, step, seats } = match.state;
  return {
    id,
    game: match.game.spec.id,
    status: over ? "over" : round > 0 ? "playing" : "waiting",
    private: hosting.private,
    createdAt,
    terms: match.terms,
    spectatorDelay: hosting.spectatorDelay,
    step,
    round,
    seats: seats.map(({ name, status, kind }) => ({ name, status, kind })),
    free: freeSeats(match),
    waiting: match.waiting,
    result: match.result,
  };
}

/** A match's summary as it was last stored. */
export function storedSummary(row: MatchRow): Summary {
  return { ...JSON.parse(row.summary), status: row.status, ...(row.hold && { held: true }) };
}
