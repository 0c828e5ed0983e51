import type { Step } from "../engine/advance.ts";
import type { Match } from "../engine/match.ts";
import { positionRow } from "../replay/resume.ts";
import type { Played, Revision } from "../replay/steps.ts";
import { type Heading, summaryOf } from "../replay/summary.ts";
import { SNAPSHOT_EVERY, snapshotOf } from "../replay/timeline.ts";
import type { MatchRow } from "../store/write.ts";
import type { Change } from "./lease.ts";

/** A match's summary as the columns that store it. */
export function summaryColumns(
  heading: Heading,
  match: Match,
): Pick<MatchRow, "status" | "summary"> {
  const summary = summaryOf(heading, match);
  return { status: summary.status, summary: JSON.stringify(summary) };
}

const begins = (before: Match, after: Match) => before.state.round === 0 && after.state.round > 0;

/** Whether a step changed what listings are searched by: who sits where, or the status. */
function changesListing(before: Match, after: Match, { events }: Step): boolean {
  return (
    after.state.over ||
    begins(before, after) ||
    events.some(({ event }) => event.type === "sat" || event.type === "left")
  );
}

/** The rows of `members` that a step changed. */
function changedMembers(id: string, before: Match, { match, at }: Revision): Change["members"] {
  const users = [...before.position.holders, ...match.position.holders].map((held) => held?.user);
  return [...new Set(users)].flatMap((user) => {
    if (typeof user !== "string") return [];
    const seat = match.seatOf(user);
    if (seat === before.seatOf(user) && !match.state.over) return [];
    const open = seat === null || match.state.over ? 0 : 1;
    return { user, match: id, seat, open, joined_at: at } as const;
  });
}

/** All that is stored for one step: its input, its payments, and the caches that follow from it. */
export function changeOf(heading: Heading, before: Match, { revision, entry }: Played): Change {
  const { id } = heading;
  const { match, step } = revision;
  const listed = changesListing(before, match, step);
  return {
    from: before.state.step,
    entry,
    payments: step.payments,
    snapshot: step.step % SNAPSHOT_EVERY === 0 ? snapshotOf(id, match) : undefined,
    // This gives `preflight` a position to try `migrate` on while the match stays loaded.
    position: begins(before, match) ? positionRow(id, match) : undefined,
    change: listed ? summaryColumns(heading, match) : undefined,
    members: listed ? changedMembers(id, before, revision) : undefined,
  };
}
