import { setTimeout as sleep } from "node:timers/promises";
import {
  CompiledQuery,
  type DatabaseConnection,
  type SqliteDatabase,
  SqliteDriver,
  type TransactionSettings,
} from "kysely";

const RETRY_MS = { first: 2, longest: 50 };
const BEGIN = {
  reading: CompiledQuery.raw("begin"),
  writing: CompiledQuery.raw("begin immediate"),
};

/** Ends a statement that only matters while its process lives, and so need not wait for the disk. */
export const UNSYNCED = "/* unsynced */";

interface Options {
  file: { readonly inTransaction: boolean; pragma(text: string): unknown };
  /** How long a statement waits for another program's lock. */
  waitMs: number;
  /** Runs after each commit, and throws if what was committed will not last. */
  checkFiles(): void;
}

/** Kysely's driver for SQLite, but it waits for locks without blocking the process or its reads. */
export class PatientDriver extends SqliteDriver {
  constructor(
    database: SqliteDatabase,
    private readonly options: Options,
  ) {
    super({ database });
  }

  override async init(): Promise<void> {
    await super.init();
    const connection = await this.acquireConnection();
    const { file } = this.options;
    const run = connection.executeQuery.bind(connection);
    function execute<Row>(query: CompiledQuery) {
      if (!query.sql.endsWith(UNSYNCED) || file.inTransaction) return run<Row>(query);
      file.pragma("synchronous = NORMAL");
      // The statement has run by the time that its promise is returned.
      const result = run<Row>(query);
      file.pragma("synchronous = FULL");
      return result;
    }
    connection.executeQuery = <Row>(query: CompiledQuery) =>
      execute<Row>(query).catch((error) => this.retry(error, () => execute<Row>(query)));
    await this.releaseConnection();
  }

  /** A transaction that writes takes the lock at once, so that only its first statement can wait. */
  override async beginTransaction(connection: DatabaseConnection, settings?: TransactionSettings) {
    await connection.executeQuery(
      BEGIN[settings?.accessMode === "read only" ? "reading" : "writing"],
    );
  }

  override async commitTransaction(connection: DatabaseConnection): Promise<void> {
    await super.commitTransaction(connection);
    this.options.checkFiles();
  }

  /** On a full disk SQLite rolls back by itself, and a second rollback would hide the cause. */
  override async rollbackTransaction(connection: DatabaseConnection): Promise<void> {
    if (this.options.file.inTransaction) await super.rollbackTransaction(connection);
  }

  private async retry<T>(first: unknown, execute: () => Promise<T>): Promise<T> {
    const end = performance.now() + this.options.waitMs;
    let error = first;
    for (
      let ms = RETRY_MS.first;
      performance.now() < end;
      ms = Math.min(ms * 2, RETRY_MS.longest)
    ) {
      if (!String((error as { code?: unknown }).code).startsWith("SQLITE_BUSY")) break;
      // Outside a transaction, others can use the one connection meanwhile.
      const lending = !this.options.file.inTransaction;
      if (lending) await this.releaseConnection();
      await sleep(ms);
      if (lending) await this.acquireConnection();
      try {
        return await execute();
      } catch (next) {
        error = next;
      }
    }
    throw error;
  }
}
