import { existsSync, realpathSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { NotOursError, openDatabase, sqlitePath } from "./database.ts";
import { HOST_KINDS, readHeartbeats, SILENCE_MS } from "./hosts.ts";
import { createPrivately } from "./sqlite.ts";
import type { Database } from "./tables.ts";

/** A server that is being replaced gets this long to finish stopping. */
const LOCK_WAIT_MS = 1000;
const POLL_MS = 200;

const inUse = (where: string, advice: string) =>
  new Error(`A server is running on ${where}. ${advice}`);

/** Locks a file beside a SQLite database. The system frees the lock however the process ends. */
async function lockBeside(path: string, advice: string): Promise<() => void> {
  const { default: Sqlite } = await import("better-sqlite3");
  const file = `${existsSync(path) ? realpathSync(path) : path}-lock`;
  createPrivately(file);
  const lock = new Sqlite(file, { timeout: LOCK_WAIT_MS });
  try {
    lock.exec("pragma journal_mode = memory; begin exclusive");
  } catch (error) {
    lock.close();
    throw (error as { code?: string }).code === "SQLITE_BUSY" ? inUse(path, advice) : error;
  }
  return () => void lock.close();
}

/** Watches the heartbeats of some processes until one beats again, or all count as dead. */
async function anyAlive(db: Database, isRival: (id: string) => boolean): Promise<boolean> {
  const rivals = (await db.selectFrom("hosts").selectAll().execute()).filter(({ id }) =>
    isRival(id),
  );
  const lastSeen = new Map(rivals.map(({ id, seen_at }) => [id, seen_at]));
  for (let waited = 0; rivals.length > 0 && waited < SILENCE_MS; waited += POLL_MS) {
    const { hosts, now } = await readHeartbeats(db, Date.now());
    const recent = hosts.filter(({ id, seen_at }) => isRival(id) && now - seen_at < SILENCE_MS);
    if (recent.length === 0) break;
    if (recent.some(({ id, seen_at }) => seen_at !== lastSeen.get(id))) return true;
    await sleep(POLL_MS);
  }
  return false;
}

/**
 * Throws, with the `advice`, if a server is running on a database. It changes nothing in it. With
 * `shared`, the other processes of a cluster do not count. A SQLite database then stays closed to
 * other servers until the returned function is called.
 */
export async function excludeServers(url: string, shared: boolean, advice: string) {
  const path = sqlitePath(url);
  if (path === ":memory:") return () => {};
  const unlock = path ? await lockBeside(path, advice) : () => {};
  // The lock rules out any lone server on SQLite. A host of neither kind is an older Facedown.
  const harmless = path ? HOST_KINDS.alone : shared && HOST_KINDS.shared;
  try {
    const db = await openDatabase(url, { existing: "read" });
    const isRival = (id: string) => !harmless || !id.startsWith(harmless);
    const alive = await anyAlive(db, isRival).finally(() => db.destroy());
    if (alive) throw inUse(path ?? "the database of DATABASE_URL", advice);
  } catch (error) {
    if (error instanceof NotOursError) return unlock;
    unlock();
    throw error;
  }
  return unlock;
}
