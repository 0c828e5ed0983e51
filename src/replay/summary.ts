import type { Match } from "../engine/match.ts";
import { freeSeats } from "../engine/seats.ts";
import type { Hosting } from "../protocol/options.ts";
import type { Summary } from "../protocol/routes.ts";
import type { MatchRow } from "../store/write.ts";

/** What a summary needs beside the match itself. */
export interface Heading {
  id: string;
  createdAt: number;
  hosting: Hosting;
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
  return { ...JSON.parse(row.summary), status: row.status };
}
