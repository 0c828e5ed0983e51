import { sql } from "kysely";
import { isPostgres } from "./database.ts";
import type { Database, Tables } from "./tables.ts";

/** A process that has been silent for this long is taken for dead. */
export const SILENCE_MS = 3000;
/** How a process's id begins: it is the store's only one, or it is one of a cluster. */
export const HOST_KINDS = { alone: "alone:", shared: "shared:" };

/** Every process's last heartbeat, as of one moment. */
export interface Heartbeats {
  hosts: Tables["hosts"][];
  /** By the database's clock, so that machines whose clocks differ agree on who is late. */
  now: number;
  /** The milliseconds, in all, during which no process could store a move. */
  downtime: number;
}

/** Reads all in one statement. With two, an outage could be counted twice, or not at all. */
export async function readHeartbeats(db: Database, localTime: number): Promise<Heartbeats> {
  const clock = isPostgres(db)
    ? sql<number>`(extract(epoch from clock_timestamp()) * 1000)::bigint`
    : sql.val(localTime);
  const rows = await db
    .selectFrom("settings")
    .leftJoin("hosts", (join) => join.onTrue())
    .select(["value", "id", "seen_at", clock.as("now")])
    .where("name", "=", "downtime")
    .execute();
  const [first] = rows;
  if (!first) throw new Error("The store has lost its setting of downtime");
  const hosts = rows.flatMap(({ id, seen_at }) => (id ? { id, seen_at: Number(seen_at) } : []));
  return { hosts, now: first.now, downtime: Number(first.value) };
}

/** Records a heartbeat. Gives false if the process is new, or had been removed as dead. */
export async function writeHeartbeat(db: Database, id: string, seen_at: number): Promise<boolean> {
  const known = db.updateTable("hosts").set({ seen_at }).where("id", "=", id);
  if ((await known.executeTakeFirst()).numUpdatedRows > 0) return true;
  await db.insertInto("hosts").values({ id, seen_at }).execute();
  return false;
}

/**
 * Adds an outage to the downtime, unless another process has just done so. No process could beat
 * during it, so all count as seen now.
 */
export async function addOutage(db: Database, { now, downtime }: Heartbeats, ms: number) {
  await db.transaction().execute(async (inside) => {
    const { numUpdatedRows } = await inside
      .updateTable("settings")
      .set({ value: String(downtime + ms) })
      .where("name", "=", "downtime")
      .where("value", "=", String(downtime))
      .executeTakeFirst();
    if (numUpdatedRows > 0) await inside.updateTable("hosts").set({ seen_at: now }).execute();
  });
}

/**
 * Removes a dead process, unless it has just beaten again, and frees its matches. Their clocks get
 * back the time that we `waited` for it. Only a runner can tell what is due, so all are woken.
 */
export async function removeHost(
  db: Database,
  { id, seen_at }: Tables["hosts"],
  waited: number,
  wake: number,
): Promise<void> {
  await db.transaction().execute(async (inside) => {
    const silent = inside.deleteFrom("hosts").where("id", "=", id).where("seen_at", "=", seen_at);
    if ((await silent.executeTakeFirst()).numDeletedRows === 0n) return;
    await inside
      .updateTable("matches")
      .set((eb) => ({ host: null, lease: null, wake, began: eb("began", "+", waited) }))
      .where("host", "=", id)
      .execute();
  });
}

/**
 * Frees the matches whose process is not in `hosts`. That happens when a process is removed as
 * dead, loads a match all the same, and then really dies before its next heartbeat.
 */
export async function freeOrphans(db: Database, wake: number): Promise<void> {
  await db
    .updateTable("matches")
    .set({ host: null, lease: null, wake })
    .where("host", "is not", null)
    .where("host", "not in", ({ selectFrom }) => selectFrom("hosts").select("id"))
    .execute();
}

/** The matches that a process has loaded, according to the store. */
export const leasesOf = (db: Database, host: string) =>
  db.selectFrom("matches").select(["id", "lease"]).where("host", "=", host).execute();

/** The ids of the processes that have not been removed as dead. */
export const hostIds = async (db: Database): Promise<string[]> =>
  (await db.selectFrom("hosts").select("id").execute()).map(({ id }) => id);

/** Whether a process has beaten lately. */
export async function isAlive(db: Database, host: string): Promise<boolean> {
  const { hosts, now } = await readHeartbeats(db, Date.now());
  return hosts.some(({ id, seen_at }) => id === host && now - seen_at < SILENCE_MS);
}

/** What tells a PostgreSQL database from others, and also from copies of it that a restore made. */
export async function identityOf(db: Database): Promise<string> {
  const identity = sql<string>`concat_ws(' ', value, current_database(), tableoid)`.as("identity");
  const row = db.selectFrom("settings").select(identity).where("name", "=", "audience");
  return (await row.executeTakeFirstOrThrow()).identity;
}
