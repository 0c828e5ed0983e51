import type { Statement } from "better-sqlite3";
import { CompiledQuery } from "kysely";
import type { Bill } from "../bank/books.ts";
import type { Payment } from "../engine/draft.ts";
import type { Refusal } from "../engine/refusal.ts";
import type { Receipt } from "../protocol/ledger.ts";
import { openBooks, saveBooks } from "./books.ts";
import { putChat } from "./chat.ts";
import { putEvents } from "./outbox.ts";
import { APPEND, appendValues, postgresRows, type Rows, sqliteRows } from "./rows.ts";
import { sqliteOf } from "./sqlite.ts";
import type { Database, Tables } from "./tables.ts";

/** A row of `matches`. */
export type MatchRow = Tables["matches"];
/** One stored input. */
export type Entry = Tables["inputs"];
/** A stored position. */
export type Snapshot = Tables["snapshots"];

/** What a runner stores in one go: either all of it, or none. */
export interface Write {
  match: string;
  lease: string;
  /** The step that the match must be at in the store, if the writer knows it. */
  from?: number;
  /** A new match is stored together with the first thing that happens to it. */
  create?: MatchRow;
  entry?: Entry;
  snapshot?: Snapshot;
  /** The position to keep for an unloaded match, or null to keep none. */
  position?: Snapshot | null;
  payments?: readonly Payment[];
  change?: Partial<Omit<MatchRow, "id" | "game" | "hosting" | "private" | "created_at">>;
  members?: Tables["members"][];
  /** For a step that seats a user: it is declined if they hold `max` seats already. */
  seating?: { user: string; max: number; reason: Refusal };
  /** A new line of chat, and the ids of the old ones that make room for it. */
  chat?: { add: Tables["facedown_chat"]; drop: string[] };
  /** Events to deliver, and the ids of reminders that are no longer wanted. */
  outbox?: { add: Tables["facedown_outbox"][]; drop: string[] } | undefined;
}

/** What became of a write. */
export type Outcome =
  /** `receipts` are by user, for those whom it paid out. */
  | { kind: "stored"; receipts?: Record<string, Receipt> }
  /** The lease is gone, or the store is not at the step `from`. Nothing was stored. */
  | { kind: "lost" }
  /** The bank would not make its payments, or its user has too many seats. Nothing was stored. */
  | { kind: "declined"; reason: Refusal }
  /** The store failed or did not answer. It may have been stored. */
  | { kind: "unknown"; error: unknown };

type Outcomes = Map<Write, Outcome>;

const STORED: Outcome = { kind: "stored" };
const LOST: Outcome = { kind: "lost" };

const billOf = ({ match, entry, payments = [] }: Write): Bill => ({
  match,
  step: entry?.step,
  payments,
});

/** Makes the payments of some writes, in the transaction of their inputs, or declines them. */
async function payAll(db: Database, startingChips: number, writes: Write[], outcomes: Outcomes) {
  const books = await openBooks(db, startingChips, writes.map(billOf));
  for (const write of writes) {
    const reason = books.shortfall(billOf(write));
    outcomes.set(
      write,
      reason
        ? { kind: "declined", reason }
        : { kind: "stored", receipts: books.pay(billOf(write)) },
    );
  }
  await saveBooks(db, books);
}

/** Declines the writes that would give a user more seats than they may hold. */
async function limitSeats(rows: Rows, writes: Write[], outcomes: Outcomes): Promise<void> {
  const counts = await rows.seatCounts(writes.flatMap(({ seating }) => seating?.user ?? []));
  for (const write of writes) {
    if (!write.seating) continue;
    const { user, max, reason } = write.seating;
    const count = counts.get(user) ?? 0;
    if (count >= max) outcomes.set(write, { kind: "declined", reason });
    else counts.set(user, count + 1);
  }
}

/** Commits a group of writes. It calls `committing` once a failure would leave their fate unknown. */
export async function commitAll(
  db: Database,
  startingChips: number,
  writes: readonly Write[],
  committing: () => void,
): Promise<Outcome[]> {
  const prepare = sqliteOf(db);
  const lone = prepare && writes.length === 1 && appendValues(writes[0] as Write);
  if (lone) {
    // One statement needs no transaction around it.
    committing();
    const appended = await db.executeQuery(CompiledQuery.raw(prepare(APPEND).source, lone));
    return [appended.numAffectedRows ? STORED : LOST];
  }
  return db.transaction().execute(async (inside) => {
    const outcomes = await writeAll(inside, startingChips, writes);
    committing();
    return outcomes;
  });
}

/** Carries out the writes that take only SQLite's one statement. */
function appendAll(append: Statement, writes: readonly Write[], outcomes: Outcomes): void {
  for (const write of writes) {
    const values = appendValues(write);
    if (values) outcomes.set(write, append.run(values).changes > 0 ? STORED : LOST);
  }
}

async function writeAll(
  db: Database,
  startingChips: number,
  writes: readonly Write[],
): Promise<Outcome[]> {
  const prepare = sqliteOf(db);
  const rows = prepare ? sqliteRows(prepare) : postgresRows(db);
  const outcomes: Outcomes = new Map();
  if (prepare) appendAll(prepare(APPEND), writes, outcomes);
  const valid = await rows.stillValid(writes.filter((write) => !outcomes.has(write)));
  const accepted = (write: Write) => outcomes.get(write)?.kind !== "declined";
  if (valid.some(({ seating }) => seating)) await limitSeats(rows, valid, outcomes);
  const paying = valid.filter((write) => write.payments?.length && accepted(write));
  if (paying.length > 0) await payAll(db, startingChips, paying, outcomes);
  const stored = valid.filter(accepted);
  await rows.put(stored);
  if (stored.some(({ chat }) => chat)) await putChat(db, stored);
  if (stored.some(({ outbox }) => outbox)) await putEvents(db, stored);
  for (const write of stored) if (!outcomes.has(write)) outcomes.set(write, STORED);
  return writes.map((write) => outcomes.get(write) ?? LOST);
}
