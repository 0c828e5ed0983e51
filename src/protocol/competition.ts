import type { Terms } from "../engine/terms.ts";

/** One row of `GET /leaderboards/:game`. */
export interface Ranked {
  /** From 1. Equal ratings share a rank. */
  rank: number;
  name: string;
  /** `mu` less three times `sigma`, to two decimals. */
  rating: number;
  /** The estimate of the user's skill. */
  mu: number;
  /** How uncertain that estimate is. */
  sigma: number;
  played: number;
  /** True until the user has played ten rated matches of the game. */
  provisional: boolean;
  /** Present on the caller's own row of a leaderboard. */
  you?: true;
}

/** One row of `GET /me/ratings`. */
export interface OwnRating extends Ranked {
  game: string;
}

/** What one match did to the caller's rating. */
export interface RatingChange {
  /** Its place among their rated matches of the game, from 1. */
  number: number;
  match: string;
  /** In epoch milliseconds. */
  at: number;
  outcome: "win" | "draw" | "loss";
  /** The rating after it. */
  rating: number;
  change: number;
  mu: number;
  sigma: number;
}

/** Where the caller stands with a game's rated queue. */
export interface Ticket {
  status: "waiting" | "paired" | "out";
  /** Once they are paired: the match to join. */
  match: string | null;
}

/** How a tournament pairs its players. */
export type Format = "swiss" | "knockout";

/** What is fixed when a tournament is made. */
export interface Setup {
  name: string;
  format: Format;
  /** In epoch milliseconds. With null, it starts once it is full. */
  startsAt: number | null;
  minPlayers: number;
  maxPlayers: number;
  /** The chips that each entrant pays into the pool. */
  fee: number;
  /** The chips that the house adds to the pool. */
  added: number;
  /** The percentage of the pool for each place. */
  prizes: number[];
  /** Of each match. Its `idleSeconds` is the time that players have to sit down. */
  terms: Terms;
  spectatorDelay: number;
}

/** One row of `GET /tournaments`. */
export interface TournamentSummary extends Setup {
  id: string;
  game: string;
  status: "open" | "playing" | "over" | "cancelled";
  /** The round that is being played, or 0 before the first. */
  round: number;
  /** Null until it starts, unless a number was asked for. */
  rounds: number | null;
  players: number;
  /** The fees so far, and what the house adds. */
  pool: number;
}

/** `withdrawn` is by choice or for missing a match. `removed` is for a ban or an erasure. */
export type EntrantStatus = "in" | "withdrawn" | "removed";

/** One player's line in a tournament's standings. */
export interface Placed {
  /** Pairings name the player by it. Once play has started it is their seed, from 1. */
  player: number;
  name: string;
  kind: "person" | "agent";
  status: EntrantStatus | "eliminated";
  /** From 1. Those whom no tie-break separates share a place. */
  place: number;
  /** 1 for a win or a bye, and a half for a draw. */
  points: number;
  /** The sum of their opponents' points. */
  buchholz: number;
  /** The points of those whom they beat, and half the points of those with whom they drew. */
  sonnebornBerger: number;
  prize: number;
  you?: true;
}

/** Who won a pairing. With `neither`, nobody came. */
export type Outcome = "first" | "second" | "draw" | "neither";

/** Two players who meet in a round, or one who has a bye. */
export interface Pairing {
  round: number;
  board: number;
  /** Above 1 where a drawn knockout match is played again. */
  leg: number;
  first: number;
  second: number | null;
  match: string | null;
  /** Null while it is undecided. */
  outcome: Outcome | null;
  /** Whether play decided it, and not a bye, an absence or an operator. */
  played: boolean;
}

/** The answer of `GET /tournaments/:id`. */
export interface Tournament extends TournamentSummary {
  standings: Placed[];
  pairings: Pairing[];
}

/** The caller's part in a tournament. */
export interface Entry {
  tournament: TournamentSummary["status"];
  round: number;
  status: EntrantStatus | "out";
  /** The match that they should be playing now. */
  match: string | null;
}

/** Whether an id in the ledger's `match` column is a tournament's. No match's id has an underscore. */
export const isTournament = (id: string): boolean => id.startsWith("t_");
