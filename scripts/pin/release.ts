import type { LedgerEntry, ReplayStep, Summary } from "facedown/client";
import type { JWK } from "jose";

/** Holds a folder for each release. */
export const RELEASES = "test/fixtures/releases";

/** What each folder holds. */
export const FILES = {
  sqlite: "facedown.db",
  dump: "postgres.sql",
  match: "match.jsonl",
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
