import { type Bill, Books } from "../bank/books.ts";
import type { Receipt } from "../bank/entry.ts";
import type { Payment } from "../engine/draft.ts";
import { isPostgres } from "./database.ts";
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

/** The leases on some matches, which nobody can take over until the transaction ends. */
async function leasesOn(db: Database, ids: string[]): Promise<Map<string, string | null>> {
  if (ids.length === 0) return new Map();
  const query = db.selectFrom("matches").select(["id", "lease"]).where("id", "in", ids);
  const rows = await (isPostgres(db) ? query.orderBy("id").forUpdate() : query).execute();
  return new Map(rows.map(({ id, lease }) => [id, lease]));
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
  const existing = writes.filter(({ create }) => !create).map(({ match }) => match);
  const leases = await leasesOn(db, existing);
  const holds = (write: Write) => write.create || leases.get(write.match) === write.lease;
  const paid = await payAll(
    db,
    startingChips,
    writes.filter((write) => write.payments?.length && holds(write)),
  );
  const outcomes = writes.map((write) => (holds(write) ? (paid.get(write) ?? STORED) : LOST));
  const held = writes.filter((_, at) => outcomes[at]?.kind === "stored");

  const matches = held.flatMap(({ create, change }) => (create ? { ...create, ...change } : []));
  if (matches.length > 0) await db.insertInto("matches").values(matches).execute();
  const entries = held.flatMap(({ entry }) => entry ?? []);
  if (entries.length > 0) await db.insertInto("inputs").values(entries).execute();
  const snapshots = held.flatMap(({ snapshot }) => snapshot ?? []);
  if (snapshots.length > 0) await db.insertInto("snapshots").values(snapshots).execute();
  const members = held.flatMap((write) => write.members ?? []);
  if (members.length > 0) {
    await db
      .insertInto("members")
      .values(members)
      .onConflict((conflict) =>
        conflict.columns(["match", "user"]).doUpdateSet(({ ref }) => ({
          seat: ref("excluded.seat"),
          open: ref("excluded.open"),
        })),
      )
      .execute();
  }
  for (const { match, create, change } of held) {
    if (change && !create) {
      await db.updateTable("matches").set(change).where("id", "=", match).execute();
    }
  }
  return outcomes;
}
