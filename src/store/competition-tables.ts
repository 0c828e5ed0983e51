import type {
  EntrantStatus,
  Pairing,
  RatingChange,
  TournamentSummary,
} from "../protocol/competition.ts";

/** The tables of ratings, the rated queue and tournaments. */
export interface CompetitionTables {
  facedown_ratings: {
    user: string;
    game: string;
    /** The name that they last played a rated match under. */
    name: string;
    mu: number;
    sigma: number;
    /** The rating, times 100. */
    hundredths: number;
    played: number;
    /** 0 while the user is banned. */
    listed: 0 | 1;
    /** Random. It orders equal ratings, so that a link to the next page holds nobody's id. */
    tag: string;
  };
  /** How many listed users have each rating. A rank is a sum of these, however many users there are. */
  facedown_rating_counts: { game: string; hundredths: number; users: number };
  /** Each user's rating after each match. `change` is in hundredths. */
  facedown_rating_changes: Omit<RatingChange, "rating"> & {
    user: string;
    game: string;
    hundredths: number;
  };
  /** Who is in a rated queue. A ticket that has been paired stays until its match is over. */
  facedown_tickets: {
    user: string;
    game: string;
    mu: number;
    /** JSON: the users whom they have met too often lately. */
    avoid: string;
    /** The server times at which they came, and at which they last asked. */
    since: number;
    seen: number;
    match: string | null;
  };
  facedown_tournaments: Pick<
    TournamentSummary,
    "id" | "game" | "status" | "round" | "rounds" | "players"
  > & {
    /** The key of the request that made it. */
    alias: string | null;
    /** JSON: a `Setup`. */
    setup: string;
    /** How many times it has written to the ledger. That count is part of each entry's key. */
    bills: number;
    /** When it should next be moved on, in epoch milliseconds, or null while it waits for players. */
    due: number | null;
  };
  facedown_entrants: {
    tournament: string;
    user: string;
    /** Their order of entry, and from the start their seed. */
    player: number;
    name: string;
    kind: "person" | "agent";
    status: EntrantStatus;
    /** 0 until the tournament is over. */
    prize: number;
  };
  facedown_pairings: Omit<Pairing, "played"> & { tournament: string; played: 0 | 1 };
}
