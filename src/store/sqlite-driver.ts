import { setTimeout as sleep } from "node:timers/promises";
import type { Statement } from "better-sqlite3";
import {
  CompiledQuery,
  type DatabaseConnection,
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

/** An open SQLite file. */
export interface SqliteFile {
  prepare(sql: string): Statement;
  readonly inTransaction: boolean;
  /** Makes what has been committed last, or rejects. */
  sync(): Promise<void>;
  close(): void;
}

const isBusy = (error: unknown) => String(Object(error).code).startsWith("SQLITE_BUSY");

/**
 * Kysely's driver for SQLite, but it waits for locks and for the disk without blocking the process.
 * The one connection stays taken until a commit is synced, so nobody reads what could yet be lost.
 */
export class PatientDriver extends SqliteDriver {
  private connection!: DatabaseConnection;
  /** Those who wait for the connection, or nothing while it is free. */
  private queue: (() => void)[] | undefined = undefined;
  private unsynced = false;

  constructor(
    private readonly file: SqliteFile,
    /** How long a statement waits for another program's lock. */
    private readonly waitMs: number,
  ) {
    const prepare = (sql: string) => {
      const statement = file.prepare(sql);
      this.unsynced ||= !statement.readonly && !sql.endsWith(UNSYNCED);
      return statement;
    };
    super({ database: { prepare, close: file.close } });
  }

  override async init(): Promise<void> {
    await super.init();
    this.connection = await super.acquireConnection();
    const run = this.connection.executeQuery.bind(this.connection);
    this.connection.executeQuery = async <Row>(query: CompiledQuery) => {
      const result = await run<Row>(query).catch((error) =>
        this.retry(error, () => run<Row>(query)),
      );
      if (this.unsynced && !this.file.inTransaction) {
        this.unsynced = false;
        await this.file.sync();
      }
      return result;
    };
  }

  // Kysely's own lock wakes every waiter on each release, which is slow behind a long queue.
  override async acquireConnection(): Promise<DatabaseConnection> {
    const { queue } = this;
    if (queue) await new Promise<void>((wake) => queue.push(wake));
    else this.queue = [];
    return this.connection;
  }

  override async releaseConnection(): Promise<void> {
    const next = this.queue?.shift();
    if (next) next();
    else this.queue = undefined;
  }

  /** A transaction that writes takes the lock at once, so that only its first statement can wait. */
  override async beginTransaction(connection: DatabaseConnection, settings?: TransactionSettings) {
    await connection.executeQuery(
      BEGIN[settings?.accessMode === "read only" ? "reading" : "writing"],
    );
  }

  /** On a full disk SQLite rolls back by itself, and a second rollback would hide the cause. */
  override async rollbackTransaction(connection: DatabaseConnection): Promise<void> {
    this.unsynced = false;
    if (this.file.inTransaction) await super.rollbackTransaction(connection);
  }

  /** Closes the file once the commit that may be under way is synced. */
  override async destroy(): Promise<void> {
    await this.acquireConnection();
    await super.destroy().finally(() => this.releaseConnection());
  }

  private async retry<T>(first: unknown, execute: () => Promise<T>): Promise<T> {
    const end = performance.now() + this.waitMs;
    let error = first;
    for (
      let ms = RETRY_MS.first;
      isBusy(error) && performance.now() < end;
      ms = Math.min(ms * 2, RETRY_MS.longest)
    ) {
      // Outside a transaction, others can use the one connection meanwhile.
      const lending = !this.file.inTransaction;
      if (lending) {
        this.unsynced = false;
        await this.releaseConnection();
      }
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
