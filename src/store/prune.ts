import { setTimeout as sleep } from "node:timers/promises";
import { sql } from "kysely";
import { hasTable } from "./migrations/index.ts";
import type { Store } from "./store.ts";

/** Few enough that a running server's commits do not wait long for the lock. */
const BATCH = 20;
const PARTS = [
  "inputs",
  "snapshots",
  "last_positions",
  "members",
  "facedown_chat",
  "facedown_requests",
] as const;

/**
 * Deletes the finished matches in which nothing has happened since a time, or only counts them.
 * The ledger keeps their entries. A match with an undelivered event is `left`, because both rating
 * its result and erasing a name from the event need its members. A loaded match can go, since its
 * lease goes with its row, and so its runner can store nothing more.
 */
export async function prune(
  { db, format }: Store,
  before: number,
  dryRun = false,
): Promise<{ deleted: number; left: number }> {
  // PostgreSQL compares a 64-bit column only with a number that would fit in it.
  const time = Math.max(0, Math.ceil(before));
  const event = hasTable(format, "facedown_outbox")
    ? sql`(select id from facedown_outbox where match = matches.id limit 1)`
    : sql`null`;
  const counts = { deleted: 0, left: 0 };
  for (let after = ""; ; ) {
    const rows = await db
      .selectFrom("matches")
      .select(["id", event.as("event")])
      .where("id", ">", after)
      .where("status", "in", ["over", "void"])
      .where(({ eb, fn, selectFrom }) => {
        const last = selectFrom("inputs")
          .select("at")
          .whereRef("match", "=", "matches.id")
          .orderBy("step", "desc")
          .limit(1);
        return eb(fn.coalesce(last, "matches.created_at"), "<", time);
      })
      .orderBy("id")
      .limit(BATCH)
      .execute();
    const ids = rows.flatMap(({ id, event }) => (event === null ? id : []));
    counts.deleted += ids.length;
    counts.left += rows.length - ids.length;
    if (ids.length > 0 && !dryRun) {
      const began = performance.now();
      await db.transaction().execute(async (inside) => {
        await inside.deleteFrom("matches").where("id", "in", ids).execute();
        for (const table of PARTS.filter((part) => hasTable(format, part))) {
          await inside.deleteFrom(table).where("match", "in", ids).execute();
        }
      });
      // A server polls for SQLite's lock, and would rarely find it free if we took it back at once.
      await sleep(2 * (performance.now() - began));
    }
    if (rows.length < BATCH) return counts;
    after = rows.at(-1)?.id as string;
  }
}
