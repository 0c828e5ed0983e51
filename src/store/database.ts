import { existsSync } from "node:fs";
import { Kysely } from "kysely";
import { formatOf, migrate } from "./migrations/index.ts";
import { TableNames } from "./names.ts";
import { postgresDialect } from "./postgres.ts";
import { sqliteDialect, sqliteOf } from "./sqlite.ts";
import type { Database } from "./tables.ts";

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
  const names = new TableNames();
  const connect = async (timed: boolean): Promise<Database> => {
    const dialect = path ? sqliteDialect(path, options, names) : postgresDialect(url, timed);
    return new Kysely({ dialect: names.applyTo(await dialect) });
  };
  const db = await connect(false);
  try {
    const isNew = async () => !(await formatOf(db));
    if (existing && (await isNew())) {
      throw new NotOursError(`${path ?? "That PostgreSQL database"} is not a Facedown database.`);
    }
    await names.detect(db, !path, isNew);
    if (!existing) await migrate(db, format);
  } catch (error) {
    await db.destroy();
    throw firstOf(error);
  }
  if (path || !serving) return db;
  await db.destroy();
  return connect(true);
}
