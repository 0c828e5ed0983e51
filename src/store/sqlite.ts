import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import type { Statement } from "better-sqlite3";
import {
  type DatabaseConnection,
  type Dialect,
  SqliteAdapter,
  SqliteDialect,
  SqliteDriver,
} from "kysely";
import type { Database } from "./tables.ts";

/** Waiting for a lock blocks the whole process, so it gives up soon and tries again later. */
const BUSY_MS = 250;
/** Busy matches rewrite the same pages, so rarer checkpoints copy fewer pages in all. */
const CHECKPOINT_PAGES = 4000;
const MOST_STATEMENTS = 200;

/** Gives the prepared form of a statement. Preparing one costs more than running it. */
export type Prepare = (sql: string) => Statement;

class Adapter extends SqliteAdapter {
  constructor(readonly prepare: Prepare) {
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

/** Opens or creates a SQLite file. */
export async function sqliteDialect(path: string): Promise<Dialect> {
  const { default: Sqlite } = await import("better-sqlite3");
  if (path !== ":memory:" && !existsSync(path)) {
    mkdirSync(dirname(path), { recursive: true });
    // It holds every seed, so it is for its owner alone. SQLite gives its other files the same mode.
    writeFileSync(path, "", { flag: "a", mode: 0o600 });
  }
  const file = new Sqlite(path, { timeout: BUSY_MS });
  file.pragma("journal_mode = WAL");
  // FULL syncs each commit, so that an acknowledged move outlives a power cut too.
  file.pragma("synchronous = FULL");
  file.pragma(`wal_autocheckpoint = ${CHECKPOINT_PAGES}`);

  const statements = new Map<string, Statement>();
  const prepare: Prepare = (sql) => {
    let statement = statements.get(sql);
    if (!statement) {
      if (statements.size >= MOST_STATEMENTS) statements.clear();
      statement = file.prepare(sql);
      // A pragma takes effect when it is prepared, so it cannot be cached.
      if (!/^\s*pragma/i.test(sql)) statements.set(sql, statement);
    }
    return statement;
  };
  const database = { prepare, close: () => void file.close() };
  const dialect = new SqliteDialect({ database });
  dialect.createAdapter = () => new Adapter(prepare);
  // On a full disk SQLite rolls back by itself, and a second rollback's error would hide the cause.
  dialect.createDriver = () =>
    new (class extends SqliteDriver {
      override async rollbackTransaction(connection: DatabaseConnection): Promise<void> {
        if (file.inTransaction) await super.rollbackTransaction(connection);
      }
    })({ database });
  return dialect;
}
