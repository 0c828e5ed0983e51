import type { Format, Pairing, Placed } from "../../protocol/competition.ts";
import type { EntrantRow } from "../../store/tournaments.ts";
import { winnerOf } from "./knockout.ts";

/** A pairing, as far as it decides anything. */
export type Meeting = Omit<Pairing, "match" | "played"> & { played: boolean | 0 | 1 };

/** What standings need to know of an entrant. */
export type Contender = Pick<EntrantRow, "player" | "status">;

/** An entrant, with how they have done so far. */
export type Standing<E extends Contender = Contender> = E &
  Pick<Placed, "place" | "points" | "buchholz" | "sonnebornBerger"> & {
    /** The pairings that they are in. */
    meetings: Meeting[];
  };

/** Whom a player meets in a pairing, or null for a bye. */
export const opponentIn = ({ first, second }: Meeting, player: number): number | null =>
  first === player ? second : first;

/** What a player scored in a pairing. */
export function pointsIn({ first, outcome }: Meeting, player: number): number {
  if (outcome === "draw") return 0.5;
  return outcome === (first === player ? "first" : "second") ? 1 : 0;
}

const sum = (numbers: number[]) => numbers.reduce((total, each) => total + each, 0);

/** What decides a place, in order. More is better. */
function meritsOf(format: Format, standing: Omit<Standing, "place">): number[] {
  const { player, status, meetings, points, buchholz, sonnebornBerger } = standing;
  const allowed = status === "removed" ? 0 : 1;
  if (format === "swiss") return [allowed, points, buchholz, sonnebornBerger];
  return [allowed, meetings.filter((meeting) => winnerOf(meeting) === player).length];
}

/** Everyone's points, tie-breaks and place, the best first. */
export function standingsOf<E extends Contender>(
  format: Format,
  entrants: readonly E[],
  pairings: readonly Meeting[],
): Standing<E>[] {
  const own = new Map<number | null, Meeting[]>(entrants.map(({ player }) => [player, []]));
  for (const pairing of pairings) {
    for (const player of [pairing.first, pairing.second]) own.get(player)?.push(pairing);
  }
  const scored = entrants.map((entrant) => {
    const meetings = own.get(entrant.player) ?? [];
    const points = sum(meetings.map((meeting) => pointsIn(meeting, entrant.player)));
    return { ...entrant, meetings, points };
  });
  const pointsOf = new Map<number | null, number>(scored.map((it) => [it.player, it.points]));
  const all = scored.map((each) => {
    const decided = each.meetings.filter(({ outcome }) => outcome !== null);
    const strength = (meeting: Meeting) => pointsOf.get(opponentIn(meeting, each.player)) ?? 0;
    const earned = (meeting: Meeting) => pointsIn(meeting, each.player) * strength(meeting);
    const buchholz = sum(decided.map(strength));
    const standing = { ...each, buchholz, sonnebornBerger: sum(decided.map(earned)), place: 0 };
    return { standing, merits: meritsOf(format, standing) };
  });
  const compare = (one: number[], other: number[]) =>
    other.map((merit, at) => merit - (one[at] as number)).find(Boolean) ?? 0;
  all.sort((a, b) => compare(a.merits, b.merits) || a.standing.player - b.standing.player);
  for (const [at, { standing, merits }] of all.entries()) {
    const above = all[at - 1];
    standing.place = above && compare(above.merits, merits) === 0 ? above.standing.place : at + 1;
  }
  return all.map(({ standing }) => standing);
}
