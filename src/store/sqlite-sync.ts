import { closeSync, fdatasync, fdatasyncSync, openSync } from "node:fs";
import { promisify } from "node:util";

/** Handing a sync to another thread and back takes about a third of this, so quicker ones stay here. */
const QUICK_MS = 0.5;
/** How much the latest sync counts in the running mean. */
const WEIGHT = 1 / 8;

const syncInThread = promisify(fdatasync);

/** The disk has refused a sync. The system may have dropped those writes, so none can be trusted. */
class SyncError extends Error {
  readonly code = "SYNC_FAILED";
}

/**
 * Syncs SQLite's write-ahead log to disk after a commit. SQLite would do that itself with
 * `synchronous = FULL`, but the event loop would then wait for the disk.
 */
export class LogSync {
  private descriptor: number | undefined = undefined;
  private meanMs = 0;
  private failure: SyncError | undefined = undefined;

  constructor(private readonly path: string) {}

  /** Resolves once all that has been committed would outlive a power cut. */
  async sync(): Promise<void> {
    this.check();
    // SQLite holds no lock on this file, which a second descriptor would release when it closes.
    this.descriptor ??= openSync(this.path, "r+");
    const start = performance.now();
    try {
      if (this.meanMs < QUICK_MS) fdatasyncSync(this.descriptor);
      else await syncInThread(this.descriptor);
    } catch (cause) {
      const problem = "The database could not be synced to disk. Check the disk, and restart.";
      this.failure = new SyncError(problem, { cause });
      throw this.failure;
    }
    this.meanMs += (performance.now() - start - this.meanMs) * WEIGHT;
  }

  /** Throws if a sync has ever failed. */
  check(): void {
    if (this.failure) throw this.failure;
  }

  close(): void {
    if (this.descriptor !== undefined) closeSync(this.descriptor);
    this.descriptor = undefined;
  }
}
