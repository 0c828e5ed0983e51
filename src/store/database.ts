import type { Socket } from "node:net";
import { type Dialect, Kysely, PostgresDialect } from "kysely";
import type { Client } from "pg";
import { migrate } from "./migrations/index.ts";
import { sqliteDialect, sqliteOf } from "./sqlite.ts";
import type { Database } from "./tables.ts";

const POSTGRES_WAIT_MS = 5000;
/** With these time-outs, PostgreSQL soon releases the locks of a server that has frozen. */
const SERVING = { idle_in_transaction_session_timeout: 2500, statement_timeout: 10_000 };
/** No statement of a server may take this long, so a socket that is silent for it is dead. */
const SILENT_SOCKET_MS = 15_000;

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
  // A broken connection fails its query. Without a listener, its error would also end the process.
  pool.on("error", () => {});
  pool.on("connect", (client) => {
    client.on("error", () => {});
    const socket = (client as unknown as Client).connection.stream as Socket;
    if (serving) socket.setTimeout(SILENT_SOCKET_MS, () => socket.destroy());
  });
  return new PostgresDialect({ pool });
}

/** Whether a database is PostgreSQL, where transactions run side by side and must lock rows. */
export const isPostgres = (db: Database): boolean => sqliteOf(db) === undefined;

/** Whether an error says that the database has no space left. */
export const isFull = (error: unknown): boolean =>
  ["SQLITE_FULL", "53100"].includes(String((error as { code?: unknown })?.code));

/** The real cause of a failed connection. Node wraps those in an error with no message. */
export const firstOf = (error: unknown): unknown =>
  error instanceof AggregateError ? error.errors[0] : error;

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
  const db: Database = new Kysely({
    dialect: await (path ? sqliteDialect(path) : postgres(url, false)),
  });
  try {
    await migrate(db);
  } catch (error) {
    await db.destroy();
    throw firstOf(error);
  }
  if (path || !serving) return db;
  await db.destroy();
  return new Kysely({ dialect: await postgres(url, true) });
}
