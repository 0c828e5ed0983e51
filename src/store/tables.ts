import type { Kysely } from "kysely";
import type { Chain, Wallet } from "../bank/books.ts";
import type { LedgerEntry } from "../protocol/ledger.ts";
import type { CompetitionTables } from "./competition-tables.ts";

/** Where a match stands. `void` is one that was held, and that an operator then closed. */
export type MatchStatus = "waiting" | "playing" | "over" | "void";

/** The tables, as the migrations leave them. Times are in milliseconds. */
export interface Tables extends CompetitionTables {
  /** Single values, such as the secret that signs tokens. */
  settings: { name: string; value: string };
  /** The processes that host matches, and when each last said that it was alive. */
  hosts: { id: string; seen_at: number };
  matches: {
    id: string;
    game: string;
    /** JSON: an `Origin`. With the inputs, this is the whole match. */
    origin: string;
    /** JSON: the options that the rules know nothing of, such as `private`. */
    hosting: string;
    private: 0 | 1;
    created_at: number;
    /** The server time at which the match's own time began. */
    began: number;
    status: MatchStatus;
    /** JSON: a cache for listings, written when seats change and when the match unloads. */
    summary: string;
    /** The process that has it loaded, and the token that each write to it must carry. */
    host: string | null;
    lease: string | null;
    /** For an unloaded match, the server time at which something in it is due. */
    wake: number | null;
    /** JSON: a `Hold`, while the rules of some process cannot replay the match. */
    hold: string | null;
    /** Another name that finds it: a table's key or code, or the key that a backend gave it. */
    alias: string | null;
    /** While a slow public table has a free seat: a hash of its terms, which matching looks up. */
    seeking: string | null;
    /** JSON: the `Rematch` that was last offered. */
    rematch: string | null;
    /** JSON: the moves that are set in advance. They are secret. */
    plans: string | null;
  };
  inputs: {
    match: string;
    step: number;
    /** JSON. */
    input: string;
    /** By the wall clock. */
    at: number;
    /** By the match's own time. */
    time: number;
    connected: number;
    /** Of the position after this input. */
    checksum: number;
  };
  /** A cache, which can be made again from the inputs. */
  snapshots: { match: string; step: number; position: string; checksum: number };
  /** Where each unfinished match stood when it was last unloaded. A change of rules starts there. */
  last_positions: Tables["snapshots"];
  /** Who has held a seat in which match, or has one kept. `seat` is null unless they hold it now. */
  members: {
    user: string;
    match: string;
    seat: number | null;
    open: 0 | 1;
    joined_at: number;
    /** The name that they sat down under, for an operator to search by. */
    name: string | null;
  };
  /** Rows are only ever added. `wallets` and `chains` hold its running totals. */
  ledger: LedgerEntry;
  wallets: Wallet;
  chains: Chain;
  /** Programs that sign in with a key. `key` is the public one, in base64url. */
  agents: { id: string; key: string; name: string; created_at: number; revoked_at: number | null };
  facedown_chat: {
    match: string;
    id: string;
    /** It orders a match's lines. It is never sent, as a gap would show a line in a secret channel. */
    number: number;
    user: string;
    /** JSON: the users who may read it, or null if anyone may. */
    hearers: string | null;
    /** By the match's own time. */
    time: number;
    /** JSON: a `ChatLine`. */
    line: string;
  };
  /** An event that one listener has yet to get. */
  facedown_outbox: {
    id: string;
    listener: string;
    match: string;
    /** JSON: a `ServerEvent`. */
    event: string;
    /** The server time of the next attempt, or null once we have given up. */
    due: number | null;
    attempts: number;
    /** Why the last attempt failed. */
    problem: string | null;
  };
  /** Only a user who has been banned, muted, signed out or erased has a row. */
  facedown_users: {
    id: string;
    banned: 0 | 1;
    muted: 0 | 1;
    /** Tokens that were issued until then are refused. */
    revoked_at: number | null;
    changed_at: number;
  };
  /** The user that each of a studio's accounts is: itself, or the guest who linked it. */
  facedown_accounts: { account: string; user: string };
  /** Codes that move a guest to another device. `code` is a hash. */
  facedown_transfers: { code: string; user: string; name: string; expires_at: number };
  /** The match in which a request with an `Idempotency-Key` seated its caller. `id` is a hash. */
  facedown_requests: { id: string; match: string };
  /** What operators have done. `details` is JSON, and names nobody. */
  facedown_admin_log: { id: string; at: number; action: string; target: string; details: string };
}

/** A connection to the tables, or a transaction on them. */
export type Database = Kysely<Tables>;
