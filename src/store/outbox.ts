import { sql } from "kysely";
import { inChunks } from "./books.ts";
import { UNSYNCED } from "./sqlite-driver.ts";
import type { Store } from "./store.ts";
import type { Database, Tables } from "./tables.ts";
import type { Write } from "./write.ts";

/** An event that one listener has yet to get. */
export type Pending = Tables["facedown_outbox"];

// A delivery that a crash makes us forget is only made again, so these need not wait for the disk.
const unsynced = sql.raw(UNSYNCED);

/** Stores the events of some writes, inside their transaction. */
export async function putEvents(db: Database, writes: readonly Pick<Write, "outbox">[]) {
  for (const ids of inChunks(writes.flatMap(({ outbox }) => outbox?.drop ?? []))) {
    await db.deleteFrom("facedown_outbox").where("id", "in", ids).execute();
  }
  for (const rows of inChunks(writes.flatMap(({ outbox }) => outbox?.add ?? []))) {
    const insert = db.insertInto("facedown_outbox").values(rows);
    await insert.onConflict((conflict) => conflict.doNothing()).execute();
  }
}

const LISTENER = "listener:";

/** Records a server's listeners, so that a command can store events for them too. */
export async function noteListeners(store: Store, listeners: string[]): Promise<void> {
  for (const listener of listeners) await store.setting(LISTENER + listener, listener);
}

/** The listeners that servers have had. */
export async function notedListeners(db: Database): Promise<string[]> {
  const noted = db.selectFrom("settings").select("value").where("name", "like", `${LISTENER}%`);
  return (await noted.execute()).map(({ value }) => value);
}

/** The ids of a match's events that have yet to be delivered. */
export async function eventIdsOf(db: Database, match: string): Promise<string[]> {
  const events = db.selectFrom("facedown_outbox").select("id").where("match", "=", match);
  return (await events.execute()).map(({ id }) => id);
}

/** Takes a listener's due events, oldest first. No other process gets them before `until`. */
export async function claimEvents(
  db: Database,
  listener: string,
  { now, until, limit }: { now: number; until: number; limit: number },
): Promise<Pending[]> {
  const due = await db
    .selectFrom("facedown_outbox")
    .select("id")
    .where("listener", "=", listener)
    .where("due", "<=", now)
    .orderBy("due")
    .limit(limit)
    .execute();
  if (due.length === 0) return [];
  const ids = due.map(({ id }) => id);
  const claimed = await db
    .updateTable("facedown_outbox")
    .set((eb) => ({ due: until, attempts: eb("attempts", "+", 1) }))
    .where("listener", "=", listener)
    .where("id", "in", ids)
    .where("due", "<=", now)
    .returningAll()
    .modifyEnd(unsynced)
    .execute();
  return claimed.sort((one, other) => ids.indexOf(one.id) - ids.indexOf(other.id));
}

/** Removes an event that its listener has had. Says whether it was still there. */
export async function removeEvent(db: Database, { id, listener }: Pending): Promise<boolean> {
  const row = db
    .deleteFrom("facedown_outbox")
    .where("id", "=", id)
    .where("listener", "=", listener);
  return (await row.modifyEnd(unsynced).executeTakeFirst()).numDeletedRows > 0;
}

/** Notes a failed attempt, and when to make the next. */
export const deferEvent = (db: Database, { id, listener, due, problem }: Pending) =>
  db
    .updateTable("facedown_outbox")
    .set({ due, problem })
    .where("id", "=", id)
    .where("listener", "=", listener)
    .modifyEnd(unsynced)
    .execute();

/**
 * The events that have been tried, or are due, in the order of their ids. Later reminders are not.
 * `limit` counts ids, so that a page never ends between two listeners' rows of one event.
 */
export function pendingEvents(db: Database, now: number, limit: number, after = "") {
  const pending = db
    .selectFrom("facedown_outbox")
    .where((eb) => eb("attempts", ">", 0).or("due", "<=", now))
    .orderBy("id");
  const ids = pending.select("id").distinct().where("id", ">", after).limit(limit);
  return pending.selectAll().where("id", "in", ids).orderBy("listener").execute();
}

/** Makes an event that has failed due now, or with no id all of them. Gives how many there were. */
export async function retryEvents(db: Database, now: number, id?: string): Promise<number> {
  const { numUpdatedRows } = await db
    .updateTable("facedown_outbox")
    .set({ due: now, attempts: 0 })
    .where("attempts", ">", 0)
    .$if(id !== undefined, (query) => query.where("id", "=", id as string))
    .executeTakeFirst();
  return Number(numUpdatedRows);
}
