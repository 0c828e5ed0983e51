import { sql } from "kysely";
import { isPostgres } from "./database.ts";
import type { Database } from "./tables.ts";
import { accountsOf, restrictionsOf, setRestrictions } from "./users.ts";
import type { Entry, MatchRow, Snapshot } from "./write.ts";

/** In place of an input's checksum that an erasure has made wrong, and could not work out anew. */
export const UNCHECKED = 0x7fff_ffff;

/** What takes the place of a match's rows once a user's name is out of them. */
export interface Rewrite {
  change: Partial<MatchRow>;
  /** Only those that differ. */
  entries: Entry[];
  /** The last input's checksum, if no other is known. */
  last: Pick<Entry, "step" | "checksum"> | undefined;
  snapshots: Snapshot[];
  position: Snapshot | undefined;
  event(json: string): string;
}

/** The matches in which a user has sat or spoken. */
export async function matchesNaming(db: Database, user: string): Promise<string[]> {
  const seats = db.selectFrom("members").select("match").where("user", "=", user);
  const lines = db.selectFrom("facedown_chat").select("match").where("user", "=", user);
  return (await seats.union(lines).execute()).map(({ match }) => match);
}

/** Takes the lease from whoever has a match, so that no runner can write the name back. */
export const fence = (db: Database, id: string, wake: number) =>
  db
    .updateTable("matches")
    .set({ host: null, lease: null, wake })
    .where("id", "=", id)
    .returningAll()
    .executeTakeFirst();

/** Stores a rewrite, and removes the user's chat and membership. Call it after `fence`. */
export async function storeRewrite(db: Database, id: string, user: string, rewrite: Rewrite) {
  await db.updateTable("matches").set(rewrite.change).where("id", "=", id).execute();
  for (const { step, input, checksum } of rewrite.entries) {
    const inputs = db.updateTable("inputs").set({ input, checksum }).where("match", "=", id);
    await inputs.where("step", "=", step).execute();
  }
  if (rewrite.last) {
    const inputs = db.updateTable("inputs").where("match", "=", id);
    const { step, checksum } = rewrite.last;
    await inputs.set({ checksum: UNCHECKED }).execute();
    await inputs.set({ checksum }).where("step", "=", step).execute();
  }
  for (const table of ["snapshots", "last_positions"] as const) {
    await db.deleteFrom(table).where("match", "=", id).execute();
  }
  for (const row of rewrite.snapshots) await db.insertInto("snapshots").values(row).execute();
  if (rewrite.position) await db.insertInto("last_positions").values(rewrite.position).execute();
  for (const table of ["facedown_chat", "members"] as const) {
    await db.deleteFrom(table).where("match", "=", id).where("user", "=", user).execute();
  }
  const pending = db.selectFrom("facedown_outbox").selectAll().where("match", "=", id);
  for (const row of await pending.execute()) {
    // Listeners share an event's id, but the one for ratings is told more than the others.
    await db
      .updateTable("facedown_outbox")
      .set({ event: rewrite.event(row.event) })
      .where("id", "=", row.id)
      .where("listener", "=", row.listener)
      .execute();
  }
}

/** Removes what is stored of a user outside their matches. The ledger, which has no names, stays. */
export async function forgetUser(db: Database, user: string, name: string): Promise<void> {
  // Their accounts stand for themselves from now on, and must not shed a ban or a revocation by that.
  const { banned = 0, muted = 0, revoked_at = null } = (await restrictionsOf(db, user)) ?? {};
  for (const account of await accountsOf(db, user)) {
    await setRestrictions(db, account, { banned, muted, revoked_at });
  }
  for (const table of ["facedown_accounts", "facedown_transfers"] as const) {
    await db.deleteFrom(table).where("user", "=", user).execute();
  }
  await db.updateTable("agents").set({ name }).where("id", "=", user).execute();
  // SQLite's log holds earlier copies of the pages.
  if (!isPostgres(db)) await sql`pragma wal_checkpoint(truncate)`.execute(db);
}
