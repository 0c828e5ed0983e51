import { randomUUID } from "node:crypto";
import { sql } from "kysely";
import { isPostgres } from "./database.ts";
import type { Store } from "./store.ts";
import type { Database, Tables } from "./tables.ts";

/** How often a process should `beat`. */
export const BEAT_MS = 1000;
/** A process that has been silent for this long is taken for dead. */
const SILENCE_MS = 3000;

/** Every process's last sign of life, as of one moment. */
interface Roll {
  hosts: Tables["hosts"][];
  /** By the database's clock, so that machines whose clocks differ do not bury each other. */
  now: number;
  downtime: number;
}

/**
 * A process's sign of life in the store, and the server time that follows from it: the wall clock,
 * less all the time in which no process could store a move. Every clock in a match runs on server
 * time, so an outage costs no player a second.
 */
export class Pulse {
  /** This process's name in the store. */
  readonly host = randomUUID();
  /** Whether this is meant to be the store's only process. */
  readonly alone: boolean;
  /** Goes up whenever others may have taken this process for dead, and freed its matches. */
  lapses = 0;
  private readonly store: Store;
  private downtime = 0;
  private beatAt = Date.now();

  private constructor(store: Store, alone: boolean) {
    this.store = store;
    this.alone = alone;
  }

  /** Starts a process's pulse. One that runs `alone` takes every earlier process for dead. */
  static async start(store: Store, alone: boolean): Promise<Pulse> {
    await store.setting("downtime", "0");
    const pulse = new Pulse(store, alone);
    await pulse.beat(alone ? 0 : SILENCE_MS);
    await pulse.freeOrphans();
    return pulse;
  }

  /** Whether the store has answered lately. */
  get steady(): boolean {
    return Date.now() - this.beatAt < SILENCE_MS;
  }

  /** The server time. It stands still while the store is out of reach. */
  now(): number {
    return Math.min(Date.now(), this.beatAt + SILENCE_MS) - this.downtime;
  }

  /** When a server time will come by the wall clock, if no outage comes first. */
  wall(time: number): number {
    return time + this.downtime;
  }

  /**
   * Says that this process is alive, books any outage, and frees the matches of dead processes.
   * An ordinary beat opens no transaction, so a process that freezes in one holds nobody up.
   */
  async beat(silence = SILENCE_MS): Promise<void> {
    // A beat needs no new space, so it could succeed while nobody is able to move.
    if (Date.now() - this.store.fullAt < SILENCE_MS) throw new Error("The store is full");
    const { db } = this.store;
    const beatAt = Date.now();
    let roll = await callRoll(db);
    const seen = roll.hosts.map((host) => host.seen_at);
    const outage = seen.length > 0 ? roll.now - Math.max(...seen) - silence : 0;
    if (outage > 0) {
      await bookOutage(db, roll, outage);
      roll = await callRoll(db);
    }
    await this.sign(roll.now);
    [this.downtime, this.beatAt] = [roll.downtime, beatAt];
    for (const host of roll.hosts) {
      const dead = silence === 0 || host.seen_at <= roll.now - silence;
      if (dead && host.id !== this.host) await bury(db, host, silence, this.now());
    }
  }

  /** Frees the matches that a process took up after its burial, if it never beat again. */
  async freeOrphans(): Promise<void> {
    await this.store.db
      .updateTable("matches")
      .set({ host: null, lease: null, wake: this.now() })
      .where("host", "is not", null)
      .where("host", "not in", ({ selectFrom }) => selectFrom("hosts").select("id"))
      .execute();
  }

  private async sign(seen_at: number): Promise<void> {
    const { db } = this.store;
    const known = db.updateTable("hosts").set({ seen_at }).where("id", "=", this.host);
    if ((await known.executeTakeFirst()).numUpdatedRows > 0) return;
    this.lapses++;
    await db.insertInto("hosts").values({ id: this.host, seen_at }).execute();
  }
}

/** In one statement: read apart, an outage could be counted twice, or not at all. */
async function callRoll(db: Database): Promise<Roll> {
  const clock = isPostgres(db)
    ? sql<number>`(extract(epoch from clock_timestamp()) * 1000)::bigint`
    : sql.val(Date.now());
  const rows = await db
    .selectFrom("settings")
    .leftJoin("hosts", (join) => join.onTrue())
    .select(["value", "id", "seen_at", clock.as("now")])
    .where("name", "=", "downtime")
    .execute();
  const [first] = rows;
  if (!first) throw new Error("The store has lost its setting of downtime");
  const hosts = rows.flatMap(({ id, seen_at }) => (id ? { id, seen_at: Number(seen_at) } : []));
  return { hosts, now: first.now, downtime: Number(first.value) };
}

/** Books an outage, unless another process has. Nobody could beat in it, so all start afresh. */
async function bookOutage(db: Database, { now, downtime }: Roll, outage: number): Promise<void> {
  await db.transaction().execute(async (inside) => {
    const { numUpdatedRows } = await inside
      .updateTable("settings")
      .set({ value: String(downtime + outage) })
      .where("name", "=", "downtime")
      .where("value", "=", String(downtime))
      .executeTakeFirst();
    if (numUpdatedRows > 0) await inside.updateTable("hosts").set({ seen_at: now }).execute();
  });
}

/**
 * Frees a dead process's matches, unless it has just spoken up, and gives their clocks back the
 * time that it took to be sure. Only a room can tell what is due in each, so all are woken.
 */
async function bury(db: Database, { id, seen_at }: Tables["hosts"], waited: number, wake: number) {
  await db.transaction().execute(async (inside) => {
    const silent = inside.deleteFrom("hosts").where("id", "=", id).where("seen_at", "=", seen_at);
    if ((await silent.executeTakeFirst()).numDeletedRows === 0n) return;
    await inside
      .updateTable("matches")
      .set((eb) => ({ host: null, lease: null, wake, began: eb("began", "+", waited) }))
      .where("host", "=", id)
      .execute();
  });
}
