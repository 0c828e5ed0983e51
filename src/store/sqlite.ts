import { existsSync, mkdirSync, realpathSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import type { Statement } from "better-sqlite3";
import { type Dialect, SqliteAdapter, SqliteDialect } from "kysely";
import type { OpenOptions } from "./database.ts";
import type { TableNames } from "./names.ts";
import { PatientDriver, type SqliteFile } from "./sqlite-driver.ts";
import { LogSync } from "./sqlite-sync.ts";
import type { Database } from "./tables.ts";

/** How long a statement waits for another program's lock. */
const LOCK_WAIT_MS = { serving: 2000, otherwise: 30_000 };
/** Busy matches rewrite the same pages, so rarer checkpoints copy fewer pages in all. */
const CHECKPOINT_PAGES = 4000;
const MAX_STATEMENTS = 200;

/** Gives the prepared form of a statement. Preparing one costs more than running it. */
export type Prepare = (sql: string) => Statement;

class Adapter extends SqliteAdapter {
  constructor(
    readonly prepare: Prepare,
    readonly checkFiles: () => void,
  ) {
    super();
  }

  /** SQLite can roll a change of tables back, so a crash never leaves half a migration. */
  override get supportsTransactionalDdl(): boolean {
    return true;
  }
}

/** For SQLite, gives a way to run statements synchronously. Use it inside a transaction. */
export function sqliteOf(db: Database): Prepare | undefined {
  const { adapter } = db.getExecutor();
  return adapter instanceof Adapter ? adapter.prepare : undefined;
}

/** Throws if a database is SQLite, and its files have been replaced or could not be synced. */
export function checkFilesOf(db: Database): void {
  const { adapter } = db.getExecutor();
  if (adapter instanceof Adapter) adapter.checkFiles();
}

/** Creates a file for its owner alone, unless it exists. SQLite gives its other files that mode. */
export function createPrivately(path: string): void {
  if (existsSync(path)) return;
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, "", { flag: "a", mode: 0o600 });
}

/** The files of an open database were deleted or replaced. Writes to them would be lost. */
class FileReplacedError extends Error {
  readonly code = "FILE_REPLACED";
}

/** Gives a check that throws once some files are no longer the ones that were first seen there. */
function watchFiles(paths: string[]): () => void {
  const first: (bigint | undefined)[] = [];
  let replaced = false;
  return () => {
    for (const [at, path] of paths.entries()) {
      const inode = statSync(path, { bigint: true, throwIfNoEntry: false })?.ino;
      first[at] ??= inode;
      replaced ||= inode !== first[at];
    }
    if (!replaced) return;
    throw new FileReplacedError(
      "The database's files were deleted or replaced. Restart the server.",
    );
  };
}

/** Opens a SQLite file, or creates it. One that is `existing` keeps the journal mode that it has. */
export async function sqliteDialect(
  path: string,
  { existing, serving }: OpenOptions,
  names: TableNames,
): Promise<Dialect> {
  const { default: Sqlite } = await import("better-sqlite3");
  const inMemory = path === ":memory:";
  if (!inMemory) createPrivately(path);
  const file = new Sqlite(path, { readonly: existing === "read" });
  const real = inMemory ? undefined : realpathSync(path);
  const logged = !existing && file.pragma("journal_mode = WAL", { simple: true }) === "wal";
  const log = logged ? new LogSync(`${real}-wal`) : undefined;
  if (log) file.pragma(`wal_autocheckpoint = ${CHECKPOINT_PAGES}`);
  // Each commit is synced, by `log` or else by SQLite, so that a move outlives a power cut too.
  if (existing !== "read") file.pragma(`synchronous = ${log ? "NORMAL" : "FULL"}`);
  // Otherwise the name of a user who is erased would linger in the file's free space.
  file.pragma("secure_delete = ON");
  // SQLite would wait for a lock by blocking the whole process, so the driver waits instead.
  file.pragma("busy_timeout = 0");
  const checkUnreplaced = watchFiles(real ? [real, `${real}-wal`] : []);
  function checkFiles(): void {
    checkUnreplaced();
    log?.check();
  }

  const statements = new Map<string, Statement>();
  const prepare: Prepare = (sql) => {
    let statement = statements.get(sql);
    if (!statement) {
      if (statements.size >= MAX_STATEMENTS) statements.clear();
      statement = file.prepare(sql);
      // A pragma takes effect when it is prepared, so it cannot be cached.
      if (!/^\s*pragma/i.test(sql)) statements.set(sql, statement);
    }
    return statement;
  };
  const database: SqliteFile = {
    prepare,
    get inTransaction() {
      return file.inTransaction;
    },
    async sync() {
      await log?.sync();
      checkFiles();
    },
    close() {
      log?.close();
      file.close();
    },
  };
  const dialect = new SqliteDialect({ database });
  dialect.createAdapter = () => new Adapter((sql) => prepare(names.inStatement(sql)), checkFiles);
  const waitMs = LOCK_WAIT_MS[serving ? "serving" : "otherwise"];
  dialect.createDriver = () => new PatientDriver(database, waitMs);
  return dialect;
}
