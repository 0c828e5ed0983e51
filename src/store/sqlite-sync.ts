import { closeSync, fdatasync, fdatasyncSync, openSync } from "node:fs";
import { promisify } from "node:util";

/** A sync that is quicker than this is made on the event loop, as a thread's help has its cost too. */
const QUICK_MS = 1;
/** After two slower ones in a row, a thread makes the syncs for this many times as long as the last took. */
const THREAD_FACTOR = 100;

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
  private inThreadUntil = 0;
  private wasSlow = false;
  private failure: SyncError | undefined = undefined;

  constructor(private readonly path: string) {}

  /** Resolves once all that has been committed would outlive a power cut. */
  async sync(): Promise<void> {
    this.check();
    // SQLite holds no lock on this file, which a second descriptor would release when it closes.
    this.descriptor ??= openSync(this.path, "r+");
    const start = performance.now();
    try {
      if (start < this.inThreadUntil) return await syncInThread(this.descriptor);
      fdatasyncSync(this.descriptor);
    } catch (cause) {
      const problem = "The database could not be synced to disk. Check the disk, and restart.";
      this.failure = new SyncError(problem, { cause });
      throw this.failure;
    }
    const ms = performance.now() - start;
    if (ms > QUICK_MS && this.wasSlow) this.inThreadUntil = start + ms * THREAD_FACTOR;
    this.wasSlow = ms > QUICK_MS;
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
