import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import type { Socket } from "node:net";
import { dirname } from "node:path";
import {
  type DatabaseConnection,
  type Dialect,
  Kysely,
  PostgresDialect,
  SqliteAdapter,
  SqliteDialect,
  SqliteDriver,
} from "kysely";
import type { Client } from "pg";
import { migrate } from "./migrations/index.ts";
import type { Database } from "./tables.ts";

/** Waiting for a lock blocks the whole process, so it gives up soon and tries again later. */
const SQLITE_BUSY_MS = 250;
const POSTGRES_WAIT_MS = 5000;
/** PostgreSQL ends what a server leaves hanging, so that a frozen one soon holds no lock. */
const SERVING = { idle_in_transaction_session_timeout: 2500, statement_timeout: 10_000 };
/** Longer than any statement of a server may take, so the database or the network is gone. */
const SILENT_SOCKET_MS = 15_000;

/** SQLite can undo a change of tables, so a crash in a migration leaves no half of it. */
class TransactionalSqlite extends SqliteAdapter {
  override get supportsTransactionalDdl(): boolean {
    return true;
  }
}

async function sqlite(path: string): Promise<Dialect> {
  const { default: Sqlite } = await import("better-sqlite3");
  if (path !== ":memory:" && !existsSync(path)) {
    mkdirSync(dirname(path), { recursive: true });
    // It holds every seed, so it is for its owner alone. SQLite gives its other files the same mode.
    writeFileSync(path, "", { flag: "a", mode: 0o600 });
  }
  const database = new Sqlite(path, { timeout: SQLITE_BUSY_MS });
  database.pragma("journal_mode = WAL");
  // FULL syncs each commit, so that an acknowledged move outlives a power cut too.
  database.pragma("synchronous = FULL");
  const dialect = new SqliteDialect({ database });
  dialect.createAdapter = () => new TransactionalSqlite();
  // On a full disk SQLite rolls back by itself, and a second rollback's error would hide the cause.
  dialect.createDriver = () =>
    new (class extends SqliteDriver {
      override async rollbackTransaction(connection: DatabaseConnection): Promise<void> {
        if (database.inTransaction) await super.rollbackTransaction(connection);
      }
    })({ database });
  return dialect;
}

async function postgres(connectionString: string, serving: boolean): Promise<Dialect> {
  const { default: pg } = await import("pg");
  const types = new pg.TypeOverrides();
  // Our 64-bit columns hold times and chips, which stay far below 2^53.
  types.setTypeParser(pg.types.builtins.INT8, Number);
  const pool = new pg.Pool({
    connectionString,
    types,
    connectionTimeoutMillis: POSTGRES_WAIT_MS,
    ...(serving && SERVING),
  });
  // A connection that breaks is dropped, and a query on it fails. Unheard, the error would be fatal.
  pool.on("error", () => {});
  pool.on("connect", (client) => {
    client.on("error", () => {});
    const socket = (client as unknown as Client).connection.stream as Socket;
    if (serving) socket.setTimeout(SILENT_SOCKET_MS, () => socket.destroy());
  });
  return new PostgresDialect({ pool });
}

/** Whether a database is PostgreSQL, where transactions run side by side and must lock rows. */
export const isPostgres = (db: Database): boolean =>
  !(db.getExecutor().adapter instanceof SqliteAdapter);

/** Whether an error says that the database has no room left. */
export const isFull = (error: unknown): boolean =>
  ["SQLITE_FULL", "53100"].includes(String((error as { code?: unknown })?.code));

/** The file that a database address names, if it is SQLite's. */
export const sqlitePath = (url: string) => /^sqlite:(?:\/\/)?(.+)$/.exec(url)?.[1];

/**
 * Opens `sqlite:PATH` or `postgres://...`, and creates or migrates its tables. A database that is
 * opened for `serving` has time-outs, which a migration or a command must not have.
 */
export async function openDatabase(url: string, serving = false): Promise<Database> {
  const path = sqlitePath(url);
  if (!path && !/^postgres(ql)?:\/\//.test(url)) {
    throw new Error("The database address must be sqlite:PATH or postgres://...");
  }
  const db: Database = new Kysely({ dialect: await (path ? sqlite(path) : postgres(url, false)) });
  try {
    await migrate(db);
  } catch (error) {
    await db.destroy();
    throw error;
  }
  if (path || !serving) return db;
  await db.destroy();
  return new Kysely({ dialect: await postgres(url, true) });
}
