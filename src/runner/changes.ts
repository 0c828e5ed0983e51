import { createHash } from "node:crypto";
import type { Step } from "../engine/advance.ts";
import { awaitedUsers } from "../engine/host.ts";
import type { Match } from "../engine/match.ts";
import { freeSeats } from "../engine/seats.ts";
import { isSlow, type Terms } from "../engine/terms.ts";
import type { Hosting } from "../protocol/options.ts";
import { positionRow } from "../replay/resume.ts";
import type { Played, Revision } from "../replay/steps.ts";
import { type Heading, statusOf, summaryText } from "../replay/summary.ts";
import { SNAPSHOT_EVERY, snapshotOf } from "../replay/timeline.ts";
import type { MatchRow } from "../store/write.ts";
import type { Change } from "./lease.ts";

/** What two public tables have in common if one is as good as the other to whoever seeks a seat. */
export function kindOfTable(
  game: string,
  terms: Terms,
  { spectatorDelay, level }: Hosting,
): string {
  const sorted = (_key: string, value: unknown) =>
    value?.constructor === Object ? Object.fromEntries(Object.entries(value).sort()) : value;
  const text = JSON.stringify([game, terms, spectatorDelay, level], sorted);
  return createHash("sha256").update(text).digest("base64url").slice(0, 22);
}

/** The columns by which a match is listed and found. */
export function summaryColumns(
  heading: Heading,
  match: Match,
): Pick<MatchRow, "status" | "summary" | "seeking"> {
  const { game, terms, position } = match;
  const slowAndOpen = isSlow(terms) && !heading.hosting.private && freeSeats(match) > 0;
  const sought = slowAndOpen && position.holders.some((holder) => holder?.user);
  const seeking = sought ? kindOfTable(game.spec.id, terms, heading.hosting) : null;
  return { status: statusOf(match), summary: summaryText(heading, match), seeking };
}

const begins = (before: Match, after: Match) => before.state.round === 0 && after.state.round > 0;

/** Whether a step changed what listings are searched by: who sits where, the status or a pause. */
function changesListing(before: Match, after: Match, { events }: Step): boolean {
  return (
    after.state.over ||
    begins(before, after) ||
    Boolean(before.position.stop) !== Boolean(after.position.stop) ||
    before.position.barred !== after.position.barred ||
    events.some(({ event }) => event.type === "sat" || event.type === "left")
  );
}

/** The users for whom a match keeps a seat that they have not taken. */
export const awaitedIn = (match: Match): string[] =>
  awaitedUsers(match).flatMap((user) => user ?? []);

/** The rows of `members` that a step changed. */
function changedMembers(id: string, before: Match, { match, at }: Revision): Change["members"] {
  const holders = [...before.position.holders, ...match.position.holders];
  const users = new Set([...holders.flatMap((held) => held?.user ?? []), ...awaitedIn(before)]);
  const rowIn = (position: Match, user: string) => {
    const seat = position.seatOf(user);
    const open = (seat !== null && !position.state.over) || awaitedIn(position).includes(user);
    return { seat, open: open ? 1 : 0 } as const;
  };
  return [...users].flatMap((user) => {
    const [old, row] = [rowIn(before, user), rowIn(match, user)];
    if (old.seat === row.seat && old.open === row.open) return [];
    const name = match.state.seats[row.seat ?? -1]?.name ?? null;
    return { user, match: id, ...row, joined_at: at, name };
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
