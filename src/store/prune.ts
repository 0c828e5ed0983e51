import { setTimeout as sleep } from "node:timers/promises";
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
 * The ledger keeps their entries. A match with an undelivered event stays, because both rating its
 * result and erasing a name from the event need its members.
 */
export async function prune(
  { db, format }: Store,
  before: number,
  dryRun = false,
): Promise<number> {
  // PostgreSQL compares a 64-bit column only with a number that would fit in it.
  const time = Math.max(0, Math.ceil(before));
  let count = 0;
  for (let after = ""; ; ) {
    const rows = await db
      .selectFrom("matches")
      .select("id")
      .where("id", ">", after)
      .where("status", "in", ["over", "void"])
      .where("host", "is", null)
      .$if(hasTable(format, "facedown_outbox"), (query) =>
        query.where(({ not, exists, selectFrom }) =>
          not(
            exists(selectFrom("facedown_outbox").select("id").whereRef("match", "=", "matches.id")),
          ),
        ),
      )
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
    const ids = rows.map(({ id }) => id);
    count += ids.length;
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
    if (ids.length < BATCH) return count;
    after = ids.at(-1) as string;
  }
}
