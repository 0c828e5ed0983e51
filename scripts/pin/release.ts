import type { LedgerEntry, ReplayStep, Summary } from "facedown/client";
import type { JWK } from "jose";

/** Holds a folder for each release. */
export const RELEASES = "test/fixtures/releases";

/** What each folder holds. */
export const FILES = {
  /**
   * A finished and an unfinished match of every game, with snapshots, settled and open stakes, a
   * guest and an agent. For a game with no end, the finished match is an abandoned table.
   */
  sqlite: "facedown.db",
  /** A plain dump of the same on PostgreSQL. */
  dump: "postgres.sql",
  /** One match, from `facedown replay export`. */
  match: "match.jsonl",
  /** What the server answered, and a token and a key that open nothing but this database. */
  expected: "expected.json",
};

/** Who is asking. */
export type Caller = "guest" | "agent" | "stranger";

/** What a release's server answered. Released files have this shape, so it may only be added to. */
export interface Expected {
  guestToken: string;
  agentKey: JWK;
  /** What a token of the agent must name. */
  audience: string;
  /** The match in the exported file. */
  exported: string;
  users: { caller: Caller; me: object; ledger: LedgerEntry[] }[];
  matches: Pick<Summary, "id" | "game" | "status" | "terms" | "result">[];
  views: ({ match: string; caller: Caller } & Omit<ReplayStep, "steps">)[];
}
