import { randomUUID } from "node:crypto";
import { isPostgres } from "./database.ts";
import type { Store } from "./store.ts";
import type { Database } from "./tables.ts";

/** How often a process should `beat`. */
export const BEAT_MS = 1000;
/** A process that has been silent for this long is taken for dead. */
const SILENCE_MS = 3000;

/**
 * A process's sign of life in the store, and the server time that follows from it: the wall clock,
 * less all the time in which no process could store a move. Every clock in a match runs on server
 * time, so an outage costs no player a second.
 */
export class Pulse {
  /** This process's name in the store. */
  readonly host = randomUUID();
  private readonly store: Store;
  private downtime = 0;
  private beatAt = Date.now();

  private constructor(store: Store) {
    this.store = store;
  }

  /** Starts a process's pulse. One that runs `alone` takes every earlier process for dead. */
  static async start(store: Store, alone: boolean): Promise<Pulse> {
    await store.setting("downtime", "0");
    const pulse = new Pulse(store);
    await pulse.beat(alone ? 0 : SILENCE_MS);
    return pulse;
  }

  /** The server time. It stands still while the store is out of reach. */
  now(): number {
    return Math.min(Date.now(), this.beatAt + SILENCE_MS) - this.downtime;
  }

  /** When a server time will come by the wall clock, if no outage comes first. */
  wall(time: number): number {
    return time + this.downtime;
  }

  /** Says that this process is alive, books any outage, and frees the matches of dead processes. */
  async beat(silence = SILENCE_MS): Promise<void> {
    [this.downtime, this.beatAt] = await this.store.db.transaction().execute(async (db) => {
      const stored = db.selectFrom("settings").select("value").where("name", "=", "downtime");
      // The lock makes processes beat one at a time, so that an outage is booked once.
      const { value } = await (isPostgres(db)
        ? stored.forUpdate()
        : stored
      ).executeTakeFirstOrThrow();
      const hosts = await db.selectFrom("hosts").selectAll().execute();
      const now = Date.now();
      const lastSeen = hosts.length > 0 ? Math.max(...hosts.map((host) => host.seen_at)) : now;
      const outage = Math.max(0, now - lastSeen - silence);
      const downtime = Number(value) + outage;
      if (outage > 0) {
        await db
          .updateTable("settings")
          .set({ value: String(downtime) })
          .where("name", "=", "downtime")
          .execute();
      }
      await db
        .insertInto("hosts")
        .values({ id: this.host, seen_at: now })
        .onConflict((conflict) => conflict.column("id").doUpdateSet({ seen_at: now }))
        .execute();
      const dead = hosts.filter(({ id, seen_at }) => id !== this.host && seen_at <= now - silence);
      for (const { id } of dead) await bury(db, id, now - downtime);
      return [downtime, now];
    });
  }
}

/** Frees a dead process's matches. Only a room can tell what is due in each, so all are woken. */
async function bury(db: Database, host: string, time: number): Promise<void> {
  await db
    .updateTable("matches")
    .set({ host: null, lease: null, wake: time })
    .where("host", "=", host)
    .execute();
  await db.deleteFrom("hosts").where("id", "=", host).execute();
}
