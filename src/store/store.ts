import { sql } from "kysely";
import { Commits } from "./commits.ts";
import { isFull, type OpenOptions, openDatabase } from "./database.ts";
import { formatOf, hasTable } from "./migrations/index.ts";
import { checkFilesOf } from "./sqlite.ts";
import { UNSYNCED } from "./sqlite-driver.ts";
import type { Database } from "./tables.ts";
import {
  commitAll,
  type Entry,
  type MatchRow,
  type Outcome,
  type Snapshot,
  type Write,
} from "./write.ts";

/** What the house gives each new user, unless a setting says otherwise. */
export const STARTING_CHIPS = 10_000;

/** The log of every match, on SQLite or PostgreSQL. */
export class Store {
  /** Told of each grouped commit, for metrics. */
  onCommit: ((seconds: number, failed: boolean) => void) | undefined;
  /** When a write last failed for lack of space, by `performance.now()`. */
  fullAt = Number.NEGATIVE_INFINITY;
  /** Loops that retry stop once this is set. */
  closed = false;
  private readonly commits: Commits;

  private constructor(
    readonly db: Database,
    /** What the house gives each new user. */
    readonly startingChips: number,
    /** The name of the last migration. Only a command can find that it is not the latest. */
    readonly format: string,
  ) {
    this.commits = new Commits((writes, committing) => this.commit(writes, committing));
  }

  /** Opens `sqlite:PATH` or `postgres://...`. */
  static async open(url: string, startingChips = STARTING_CHIPS, options: OpenOptions = {}) {
    const db = await openDatabase(url, options);
    return new Store(db, startingChips, (await formatOf(db)) as string);
  }

  /** Reads the store as it is at one moment, whatever other processes write meanwhile. */
  frozen<T>(read: (store: Store) => Promise<T>): Promise<T> {
    const reading = this.db
      .transaction()
      .setIsolationLevel("repeatable read")
      .setAccessMode("read only");
    return reading.execute((db) => read(new Store(db, this.startingChips, this.format)));
  }

  /** Runs some work in one transaction that may write. */
  atomically<T>(work: (store: Store) => Promise<T>): Promise<T> {
    return this.db
      .transaction()
      .execute((db) => work(new Store(db, this.startingChips, this.format)));
  }

  /** Stores something for a match, in one commit with other matches' writes. It never rejects. */
  write(write: Write): Promise<Outcome> {
    return this.commits.write(write);
  }

  match(id: string): Promise<MatchRow | undefined> {
    return this.db.selectFrom("matches").selectAll().where("id", "=", id).executeTakeFirst();
  }

  /**
   * Takes a match over: from now on only writes under `lease` are stored. With `from`, only if that
   * lease or the new one is still in place. Gives nothing if there is no such match or lease.
   */
  async claim(
    id: string,
    host: string,
    lease: string,
    from?: string,
  ): Promise<MatchRow | undefined> {
    return this.claiming(id, host, lease)
      .$if(from !== undefined, (query) => query.where("lease", "in", [from as string, lease]))
      .executeTakeFirst();
  }

  /** Like `claim`, but gives nothing if another process that counts as alive has the match. */
  async claimIfFree(id: string, host: string, lease: string): Promise<MatchRow | undefined> {
    const others = this.db.selectFrom("hosts").select("id").where("id", "!=", host);
    return this.claiming(id, host, lease)
      .where((eb) => eb("host", "is", null).or("host", "not in", others))
      .executeTakeFirst();
  }

  /** A match's inputs in order, from one step on. */
  entries(match: string, from: number, limit: number): Promise<Entry[]> {
    return this.db
      .selectFrom("inputs")
      .selectAll()
      .where("match", "=", match)
      .where("step", ">=", from)
      .orderBy("step")
      .limit(limit)
      .execute();
  }

  /** A match's last step, or its last step at or before a time of the match. */
  async lastStep(match: string, until = Number.POSITIVE_INFINITY): Promise<number> {
    const inputs = this.db.selectFrom("inputs").select(["step", "time"]).where("match", "=", match);
    const last = await inputs.orderBy("step", "desc").limit(1).executeTakeFirst();
    if (!last || last.time <= until) return last?.step ?? 0;
    // Times have no index, but they only rise, so we bisect. A scan would grow with the log.
    let [early, late] = [0, last.step];
    while (late - early > 1) {
      const step = (early + late) >> 1;
      const row = await inputs.where("step", "=", step).executeTakeFirst();
      if (row && row.time <= until) early = step;
      else late = step;
    }
    return early;
  }

  /** The latest snapshot at or before a step. */
  snapshot(match: string, step: number): Promise<Snapshot | undefined> {
    return this.db
      .selectFrom("snapshots")
      .selectAll()
      .where("match", "=", match)
      .where("step", "<=", step)
      .orderBy("step", "desc")
      .limit(1)
      .executeTakeFirst();
  }

  /** The position that a match had when it was last unloaded. */
  async lastPosition(match: string): Promise<Snapshot | undefined> {
    if (!hasTable(this.format, "last_positions")) return undefined;
    return this.db
      .selectFrom("last_positions")
      .selectAll()
      .where("match", "=", match)
      .executeTakeFirst();
  }

  /** Reads a setting. If it has no value yet, it gets `first`, unless another process is quicker. */
  async setting(name: string, first: string): Promise<string> {
    await this.db
      .insertInto("settings")
      .values({ name, value: first })
      .onConflict((conflict) => conflict.doNothing())
      .execute();
    return (await this.findSetting(name)) as string;
  }

  async findSetting(name: string): Promise<string | undefined> {
    const query = this.db.selectFrom("settings").select("value").where("name", "=", name);
    return (await query.executeTakeFirst())?.value;
  }

  /** Finishes its commits, and closes. */
  async close(): Promise<void> {
    this.closed = true;
    await this.commits.drained();
    await this.db.destroy();
  }

  private claiming(id: string, host: string, lease: string) {
    // A runner that could renew its lease in a deleted file would go on to read from that file.
    checkFilesOf(this.db);
    const match = this.db.updateTable("matches").where("id", "=", id);
    // A sync for each claim would be most of the time that a crowd needs to rejoin after a restart.
    return match.set({ host, lease, wake: null }).returningAll().modifyEnd(sql.raw(UNSYNCED));
  }

  private async commit(writes: Write[], committing: () => void): Promise<Outcome[]> {
    const start = performance.now();
    let outcomes: Outcome[] | undefined;
    try {
      outcomes = await commitAll(this.db, this.startingChips, writes, committing);
      return outcomes;
    } catch (error) {
      if (isFull(error)) this.fullAt = performance.now();
      throw error;
    } finally {
      this.onCommit?.((performance.now() - start) / 1000, outcomes === undefined);
    }
  }
}
