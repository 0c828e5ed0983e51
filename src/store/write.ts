import { type Bill, Books } from "../bank/books.ts";
import type { Receipt } from "../bank/entry.ts";
import type { Payment } from "../engine/draft.ts";
import { frequentInsert } from "./inserts.ts";
import { sqliteOf } from "./sqlite.ts";
import type { Database, Tables } from "./tables.ts";

/** A row of `matches`. */
export type MatchRow = Tables["matches"];
/** One stored input. */
export type Entry = Tables["inputs"];
/** A stored position. */
export type Snapshot = Tables["snapshots"];

/** What one room stores at once: all of it, or none. */
export interface Write {
  match: string;
  lease: string;
  /** A new match is stored together with the first thing that happens to it. */
  create?: MatchRow;
  entry?: Entry;
  snapshot?: Snapshot;
  payments?: readonly Payment[];
  change?: Partial<Pick<MatchRow, "status" | "summary" | "host" | "lease" | "wake">>;
  members?: Tables["members"][];
}

/** What became of a write. */
export type Outcome =
  /** `receipts` are by user, for those whom it paid out. */
  | { kind: "stored"; receipts?: Record<string, Receipt> }
  /** Another room has taken the match. Nothing was stored. */
  | { kind: "lost" }
  /** The bank would not make its payments. Nothing was stored. */
  | { kind: "declined"; reason: string }
  /** The store failed or did not answer. It may have been stored. */
  | { kind: "unknown"; error: unknown };

const STORED: Outcome = { kind: "stored" };
const LOST: Outcome = { kind: "lost" };

const insertMatches = frequentInsert<MatchRow>((db, rows) => db.insertInto("matches").values(rows));
const insertEntries = frequentInsert<Entry>((db, rows) => db.insertInto("inputs").values(rows));
const insertSnapshots = frequentInsert<Snapshot>((db, rows) =>
  db.insertInto("snapshots").values(rows),
);
const upsertMembers = frequentInsert<Tables["members"]>((db, rows) =>
  db
    .insertInto("members")
    .values(rows)
    .onConflict((conflict) =>
      conflict.columns(["match", "user"]).doUpdateSet(({ ref }) => ({
        seat: ref("excluded.seat"),
        open: ref("excluded.open"),
      })),
    ),
);

/** The writes whose leases are in place. Nobody can take those over until the transaction ends. */
async function stillLeased(db: Database, writes: readonly Write[]): Promise<Write[]> {
  const leased = sqliteOf(db)?.("select 1 from matches where id = ? and lease = ?").pluck();
  if (leased)
    return writes.filter(({ create, match, lease }) => create || leased.get(match, lease));
  const ids = writes.filter(({ create }) => !create).map(({ match }) => match);
  const query = db.selectFrom("matches").select(["id", "lease"]).where("id", "in", ids);
  const rows = ids.length > 0 ? await query.orderBy("id").forUpdate().execute() : [];
  const leases = new Map(rows.map(({ id, lease }) => [id, lease]));
  return writes.filter(({ create, match, lease }) => create || leases.get(match) === lease);
}

const billOf = ({ match, entry, payments = [] }: Write): Bill => ({
  match,
  step: entry?.step,
  payments,
});

/** Makes the payments of some writes, in the transaction of their inputs, or declines them. */
async function payAll(
  db: Database,
  startingChips: number,
  writes: Write[],
): Promise<Map<Write, Outcome>> {
  const outcomes = new Map<Write, Outcome>();
  if (writes.length === 0) return outcomes;
  const books = await Books.open(db, startingChips, writes.map(billOf));
  for (const write of writes) {
    const reason = books.shortfall(billOf(write));
    outcomes.set(
      write,
      reason
        ? { kind: "declined", reason }
        : { kind: "stored", receipts: books.pay(billOf(write)) },
    );
  }
  await books.close();
  return outcomes;
}

/** Carries out a group of writes inside a transaction, in as few statements as they allow. */
export async function writeAll(
  db: Database,
  startingChips: number,
  writes: readonly Write[],
): Promise<Outcome[]> {
  const leased = await stillLeased(db, writes);
  const outcomes = await payAll(
    db,
    startingChips,
    leased.filter(({ payments }) => payments?.length),
  );
  const held = leased.filter((write) => outcomes.get(write)?.kind !== "declined");

  const matches: MatchRow[] = [];
  const entries: Entry[] = [];
  const snapshots: Snapshot[] = [];
  const members: Tables["members"][] = [];
  for (const write of held) {
    if (write.create) matches.push({ ...write.create, ...write.change });
    if (write.entry) entries.push(write.entry);
    if (write.snapshot) snapshots.push(write.snapshot);
    if (write.members) members.push(...write.members);
    if (!outcomes.has(write)) outcomes.set(write, STORED);
  }
  await insertMatches(db, matches);
  await insertEntries(db, entries);
  await insertSnapshots(db, snapshots);
  await upsertMembers(db, members);
  for (const { match, create, change } of held) {
    if (change && !create) {
      await db.updateTable("matches").set(change).where("id", "=", match).execute();
    }
  }
  return writes.map((write) => outcomes.get(write) ?? LOST);
}
