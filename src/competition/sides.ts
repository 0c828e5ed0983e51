import type { RatedEnd } from "../runner/results.ts";

/** Seats that are rated together, and how they did. A lower `rank` is better, and equal ones tie. */
export interface Side {
  seats: number[];
  rank: number;
}

type End = Pick<RatedEnd, "result" | "started" | "quit"> & { seats: { seat: number }[] };

const UNPLAYED = ["abandoned", "cancelled", "void"];

/** Whether a match was played to a result that says something of its players. */
export const wasPlayed = ({ started, result: { winners, reason = "" } }: End): boolean =>
  started && (winners.length > 0 || !UNPLAYED.includes(reason));

/**
 * 1 if high scores are good, -1 if low ones are, and 0 if they tell nothing. A game does not declare
 * which, but its winners show it.
 */
function directionOf({ winners, scores = [] }: End["result"], losers: number[]): number {
  const gaps = winners.flatMap((won) =>
    losers.map((lost) => (scores[won] ?? Number.NaN) - (scores[lost] ?? Number.NaN)),
  );
  if (gaps.every((gap) => gap === 0)) return 0;
  return gaps.every((gap) => gap >= 0) ? 1 : gaps.every((gap) => gap <= 0) ? -1 : 0;
}

/** The seats in groups that did equally well: the winners, the rest by score, and those who quit. */
export function placesOf({ seats, result, quit }: End): number[][] {
  const { winners, scores = [] } = result;
  const all = seats.map(({ seat }) => seat);
  const losers = all.filter((seat) => !winners.includes(seat) && !quit.includes(seat));
  const direction = directionOf(result, losers);
  const worth = (seat: number) => (direction === 0 ? 0 : direction * (scores[seat] as number));
  const levels = [...new Set(losers.map(worth))].sort((one, other) => other - one);
  const middle = levels.map((level) => losers.filter((seat) => worth(seat) === level));
  const last = quit.filter((seat) => !winners.includes(seat));
  return [winners, ...middle, last].filter((group) => group.length > 0);
}

/**
 * Groups of one size are rated as teams. Otherwise each seat is a side of its own, since a team's
 * skill is the sum of its players', which would make the larger side the favourite in any game.
 */
export function sidesOf(places: number[][]): Side[] {
  const teams = places.length > 1 && places.every(({ length }) => length === places[0]?.length);
  return places.flatMap((seats, rank) =>
    teams ? { seats, rank } : seats.map((seat) => ({ seats: [seat], rank })),
  );
}
