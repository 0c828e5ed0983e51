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

/** Whether a match waits for players, is being played, or is over. */
export const statusOf = ({ state: { over, round } }: Match) =>
  over ? "over" : round > 0 ? "playing" : "waiting";

/** What anyone may know of a match. */
export function summaryOf({ id, createdAt, hosting }: Heading, match: Match): Summary {
  const { round, step, seats } = match.state;
  return {
    id,
    game: match.game.spec.id,
    status: statusOf(match),
    ...(match.position.stop && { paused: true }),
    private: hosting.private,
    createdAt,
    terms: match.terms,
    spectatorDelay: hosting.spectatorDelay,
    ...(hosting.tournament && { tournament: hosting.tournament }),
    step,
    round,
    seats: seats.map(({ name, status, kind }) => ({ name, status, kind })),
    free: freeSeats(match),
    waiting: match.waiting,
    result: match.result,
  };
}

/** The deadline of each seat in `waiting`, by the match's time. */
export const deadlinesOf = (match: Match) =>
  match.waiting.map((seat) => match.turn(seat)?.deadline ?? null);

/** The seats in `waiting` that may answer, but owe no move. */
export const answerersOf = (match: Match) =>
  match.waiting.filter((seat) => match.turn(seat)?.optional);

/** A match's summary as the column that stores it, which also has its deadlines and answerers. */
export const summaryText = (heading: Heading, match: Match): string =>
  JSON.stringify({
    ...summaryOf(heading, match),
    due: deadlinesOf(match),
    answerers: answerersOf(match),
  });

/** A match's summary as it was last stored. */
export function storedSummary(row: MatchRow): Summary {
  const { due: _, answerers: __, ...summary } = JSON.parse(row.summary);
  return { ...summary, status: row.status, ...(row.hold && { held: true }) };
}

/** The deadlines that were last stored, in server time. A held match has none. */
export function storedDeadlines({ summary, began, hold }: MatchRow): (number | null)[] {
  const { due = [] }: { due?: (number | null)[] } = hold ? {} : JSON.parse(summary);
  return due.map((time) => (time === null ? null : began + time));
}

/** The answerers that were last stored. A summary that an older release stored has none. */
export const storedAnswerers = ({ summary }: MatchRow): number[] =>
  JSON.parse(summary).answerers ?? [];
