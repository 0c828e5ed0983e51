import type { OwnMatch } from "../protocol/routes.ts";
import { storedSummary } from "../replay/summary.ts";
import type { Host } from "../room/host.ts";
import { openMatchesOf, type Page, pastMatchesOf } from "../store/listings.ts";
import type { MatchRow } from "../store/write.ts";
import { currentOf, forAnyone, readable } from "./summaries.ts";

async function describe(
  host: Host,
  { seat, ...row }: MatchRow & { seat: number | null },
  signal: AbortSignal,
): Promise<OwnMatch> {
  if (seat === null) {
    const game = host.runtime.games.get(row.game)?.game;
    const stored = storedSummary(row);
    const summary = game ? await forAnyone(host, game, row, stored, signal) : stored;
    return { ...summary, seat, yourTurn: false, deadline: null };
  }
  const { summary, deadlines, answerers } = await currentOf(host, row);
  const place = summary.waiting.indexOf(seat);
  // A bot plays for someone who has resigned or is away.
  const yourTurn =
    place >= 0 && summary.seats[seat]?.status !== "away" && summary.status !== "void";
  const deadline = (yourTurn && deadlines[place]) || null;
  const optional = yourTurn && answerers.includes(seat);
  return { ...summary, seat, yourTurn, ...(optional && { optional }), deadline };
}

const urgency = ({ yourTurn, deadline }: OwnMatch) =>
  deadline ?? Number.MAX_SAFE_INTEGER - (yourTurn ? 1 : 0);

/**
 * One page of a user's matches, and the id that the next page follows, if there may be one. Their turns
 * come first, by deadline, then their other unfinished matches, and then the rest, the newest first.
 */
export async function ownMatches(
  host: Host,
  user: string,
  { limit, after }: Page,
  signal: AbortSignal,
) {
  const { db } = host.store;
  const described = (rows: Parameters<typeof describe>[1][]) =>
    readable(rows, (row) => describe(host, row, signal));
  // These are as few as `matchesPerUser`, and only a runner knows a live deadline, so we sort them here.
  const rows = await openMatchesOf(db, user);
  const pastThem = after !== undefined && !rows.some(({ id }) => id === after);
  const open = pastThem ? [] : await described(rows);
  open.sort((one, other) => urgency(one) - urgency(other));
  const first = open.slice(open.findIndex(({ id }) => id === after) + 1).slice(0, limit);
  const left = limit - first.length;
  if (left === 0) return { matches: first, last: first.at(-1)?.id };
  const past = await pastMatchesOf(db, user, { limit: left, after: pastThem ? after : undefined });
  return { matches: [...first, ...(await described(past))], last: past[left - 1]?.id };
}
