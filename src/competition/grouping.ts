/** Someone who waits for a rated match. `since` is in milliseconds. */
export interface Seeker {
  user: string;
  mu: number;
  since: number;
  /** The users whom they must not be matched with. */
  avoid: readonly string[];
}

/** The gap in `mu` that a seeker accepts at first, and how much each second of waiting adds. */
const REACH = { first: 1, perSecond: 0.5 };

const reachOf = ({ since }: Seeker, now: number) =>
  REACH.first + (REACH.perSecond * Math.max(0, now - since)) / 1000;

const suits = (one: Seeker, other: Seeker, now: number) =>
  Math.abs(one.mu - other.mu) <= Math.min(reachOf(one, now), reachOf(other, now)) &&
  !one.avoid.includes(other.user) &&
  !other.avoid.includes(one.user);

/** The seekers around one place of a list that is sorted by skill, the nearest first, up to a gap. */
function* nearest(bySkill: readonly Seeker[], at: number, reach: number): Generator<Seeker> {
  const gapTo = (place: number) =>
    Math.abs((bySkill[place]?.mu ?? Number.POSITIVE_INFINITY) - (bySkill[at] as Seeker).mu);
  let [below, above] = [at - 1, at + 1];
  while (Math.min(gapTo(below), gapTo(above)) <= reach) {
    yield bySkill[gapTo(below) <= gapTo(above) ? below-- : above++] as Seeker;
  }
}

/**
 * Fills as many tables as it can from seekers who are given oldest first. Each in turn gets those who
 * are nearest in skill, provided that everyone at the table accepts everyone else.
 */
export function groupBySkill(seekers: readonly Seeker[], seats: number, now: number): Seeker[][] {
  const left = [...seekers].sort((one, other) => one.mu - other.mu);
  const tables: Seeker[][] = [];
  for (const first of seekers) {
    const at = left.indexOf(first);
    if (at < 0) continue;
    const table = [first];
    for (const other of nearest(left, at, reachOf(first, now))) {
      if (table.every((seated) => suits(seated, other, now))) table.push(other);
      if (table.length === seats) break;
    }
    if (table.length < seats) continue;
    for (const seated of table) left.splice(left.indexOf(seated), 1);
    tables.push(table);
  }
  return tables;
}
