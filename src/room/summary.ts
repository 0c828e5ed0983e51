import type { Step } from "../engine/advance.ts";
import type { Match } from "../engine/match.ts";
import { freeSeats } from "../engine/seats.ts";
import type { MatchRow, Write } from "../store/write.ts";
import type { Hosting } from "./options.ts";
import type { Summary } from "./protocol.ts";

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

/** A summary as the columns that store it. */
export function summaryColumns(
  heading: Heading,
  match: Match,
): Pick<MatchRow, "status" | "summary"> {
  const summary = summaryOf(heading, match);
  return { status: summary.status, summary: JSON.stringify(summary) };
}

/** Whether a step changed what listings are searched by: who sits where, or the status. */
export function changesListing(before: Match, after: Match, { events }: Step): boolean {
  return (
    after.state.over ||
    (before.state.round === 0 && after.state.round > 0) ||
    events.some(({ event }) => event.type === "sat" || event.type === "left")
  );
}

/** The rows of `members` that a step changed. */
export function changedMembers(id: string, before: Match, after: Match): Write["members"] {
  const users = [...before.position.holders, ...after.position.holders].map((held) => held?.user);
  return [...new Set(users)].flatMap((user) => {
    if (typeof user !== "string") return [];
    const seat = after.seatOf(user);
    if (seat === before.seatOf(user) && !after.state.over) return [];
    const open = seat === null || after.state.over ? 0 : 1;
    return { user, match: id, seat, open, joined_at: Date.now() } as const;
  });
}
