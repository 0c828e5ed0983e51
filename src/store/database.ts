import { existsSync } from "node:fs";
import type { Socket } from "node:net";
import {
  CompiledQuery,
  type DatabaseConnection,
  type Dialect,
  Kysely,
  PostgresDialect,
  PostgresDriver,
  type TransactionSettings,
} from "kysely";
import type { Client } from "pg";
import { formatOf, migrate } from "./migrations/index.ts";
import { sqliteDialect, sqliteOf } from "./sqlite.ts";
import type { Database } from "./tables.ts";

const POSTGRES_WAIT_MS = 5000;
/** With these time-outs, PostgreSQL soon releases the locks of a server that has frozen. */
const SERVING = { idle_in_transaction_session_timeout: 2500, statement_timeout: 10_000 };
/** No statement of a server may take this long, so a socket that is silent for it is dead. */
const SILENT_SOCKET_MS = 15_000;

const BEGIN_SYNCED = CompiledQuery.raw(`begin; select set_config('synchronous_commit', 'on', true)
  where current_setting('synchronous_commit') = 'off'`);

/** Makes each commit wait for the disk, even where the database is set up not to. */
class SyncingDriver extends PostgresDriver {
  override async beginTransaction(connection: DatabaseConnection, settings: TransactionSettings) {
    if (settings.accessMode === "read only") await super.beginTransaction(connection, settings);
    else await connection.executeQuery(BEGIN_SYNCED);
  }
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
  // A broken connection fails its query. Without a listener, its error would also end the process.
  pool.on("error", () => {});
  pool.on("connect", (client) => {
    client.on("error", () => {});
    const socket = (client as unknown as Client).connection.stream as Socket;
    if (serving) socket.setTimeout(SILENT_SOCKET_MS, () => socket.destroy());
  });
  const dialect = new PostgresDialect({ pool });
  dialect.createDriver = () => new SyncingDriver({ pool });
  return dialect;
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

/** How to open a database. With no options, its tables are created or migrated. */
export interface OpenOptions {
  /** Sets the time-outs that a server needs, and that a migration or a command must not have. */
  serving?: boolean;
  /** For commands: the database must be ours already, and is never migrated. */
  existing?: "read" | "write";
  /** Creates the tables of an older format. */
  format?: string;
}

/** A database that should have been ours is missing, or is another program's. */
export class NotOursError extends Error {}

/** Opens `sqlite:PATH` or `postgres://...`. */
export async function openDatabase(url: string, options: OpenOptions = {}): Promise<Database> {
  const { serving, existing, format } = options;
  const path = sqlitePath(url);
  if (!path && !/^postgres(ql)?:\/\//.test(url)) {
    throw new Error("The database address must be sqlite:PATH or postgres://...");
  }
  if (existing && path && !existsSync(path)) {
    throw new NotOursError(`There is no database at ${path}.`);
  }
  const db: Database = new Kysely({
    dialect: await (path ? sqliteDialect(path, existing) : postgres(url, false)),
  });
  try {
    if (!existing) await migrate(db, format);
    else if (!(await formatOf(db))) {
      throw new NotOursError(`${path ?? "That PostgreSQL database"} is not a Facedown database.`);
    }
  } catch (error) {
    await db.destroy();
    throw firstOf(error);
  }
  if (path || !serving) return db;
  await db.destroy();
  return new Kysely({ dialect: await postgres(url, true) });
}
