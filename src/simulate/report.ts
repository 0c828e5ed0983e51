import type { Measure, Outcome } from "./outcome.ts";
import { type Estimate, meanOf, rateOf, type Spread, spreadOf, sum } from "./statistics.ts";

/**
 * How a bot or a seat did. Each match is one trial: a bot with several seats wins it if any of them
 * does, and a shared win counts for each winner.
 */
export interface Standing {
  name: string;
  /** The matches that it won, alone or shared. */
  wins: number;
  /** The share of matches that it won, with Wilson's 95% interval. */
  winRate: Estimate;
  /**
   * Its mean score, with Student's 95% interval. A match's score is the game's final one. For a
   * match that was stopped it is the mean for a round, and at a cash table it is the chips won in a
   * round. It is null if the game gives no scores, or if fewer than two matches had them.
   */
  score: Estimate | null;
}

/** How often something happened over all the matches. */
export interface Count {
  name: string;
  count: number;
}

/** The result of `simulate`. It is plain data, with nothing rounded. */
export interface Simulation {
  game: string;
  matches: number;
  seed: string;
  rules: object;
  /** The bots of the first match, by seat. */
  lineup: string[];
  rotated: boolean;
  /** What `score` measures. */
  measure: Measure;
  /** How each bot did. */
  bots: Standing[];
  /** How each seat did, whichever bot had it. */
  seats: Standing[];
  /** The matches with no winner. */
  draws: number;
  /** The length of the matches in moves. */
  moves: Spread;
  /** The length of the matches in rounds. */
  rounds: Spread;
  /** How often each `ending` came up. */
  endings: Count[];
  /** How often each event came up. */
  events: Count[];
  /** What the matches left out, or why the figures may mislead, in sentences. */
  warnings: string[];
}

/** A match's outcome, with who sat where. */
export type Trial = Outcome & { lineup: string[] };

/** Lists a map of counts, the largest first. */
export function ranked(counts: ReadonlyMap<string, number>): Count[] {
  return Array.from(counts, ([name, count]) => ({ name, count })).sort((a, b) => b.count - a.count);
}

/** The statistics of one or more matches: by bot, by seat, and of their lengths and endings. */
export function summarize(played: readonly Trial[]) {
  // Scores of different measures cannot be averaged together, so only the commonest is used.
  const tally = (name: (match: Trial) => string) => {
    const counts = new Map<string, number>();
    for (const match of played) counts.set(name(match), (counts.get(name(match)) ?? 0) + 1);
    return ranked(counts);
  };
  const measure = tally((match) => match.measure)[0]?.name as Measure;
  const standing = (name: string, holds: (match: Trial, seat: number) => boolean): Standing => {
    const wins = played.filter((match) => match.winners.some((seat) => holds(match, seat))).length;
    const scores = played.flatMap((match) => {
      const own = match.scores?.filter((_, seat) => holds(match, seat)) ?? [];
      return own.length > 0 && match.measure === measure ? [sum(own) / own.length] : [];
    });
    return { name, wins, winRate: rateOf(wins, played.length), score: meanOf(scores) };
  };
  const lineup = played[0]?.lineup ?? [];
  return {
    lineup,
    measure,
    bots: [...new Set(lineup)].map((bot) => standing(bot, (match, at) => match.lineup[at] === bot)),
    seats: lineup.map((_, seat) => standing(`seat ${seat}`, (_, at) => at === seat)),
    draws: played.filter(({ winners }) => winners.length === 0).length,
    moves: spreadOf(played.map(({ moves }) => moves)),
    rounds: spreadOf(played.map(({ rounds }) => rounds)),
    endings: tally(({ ending }) => ending),
  };
}
