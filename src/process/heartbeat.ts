import { randomUUID } from "node:crypto";
import { isPostgres } from "../store/database.ts";
import {
  addOutage,
  freeOrphans,
  type Heartbeats,
  HOST_KINDS,
  readHeartbeats,
  removeHost,
  SILENCE_MS,
  writeHeartbeat,
} from "../store/hosts.ts";
import { checkFilesOf } from "../store/sqlite.ts";
import type { Store } from "../store/store.ts";
import { type Clock, systemClock } from "./clock.ts";

/** How often a process should `beat`. */
export const BEAT_MS = 1000;
const TAKE_OVER_MS = 30_000;
/** A frozen process closes no socket, so `facedown/client` takes this long to give one up. */
const NOTICE_MS = 12_000;

/**
 * Tells the store that this process is alive, and keeps the server time: the store's clock, less its
 * jumps and all the time in which no process could store a move. Every clock in a match runs on server time, so
 * players are not charged for an outage.
 */
export class Heartbeat {
  /** This process's id in the store. */
  readonly host: string;
  /** Goes up whenever others may have taken this process for dead, and freed its matches. */
  lapses = 0;
  private downtime = 0;
  private deathAt = Number.NEGATIVE_INFINITY;
  /** When the last beat began, by `clock.elapsed()`. */
  private beatAt = Number.NEGATIVE_INFINITY;
  /** The store's clock, less `clock.elapsed()`. */
  private offset = Number.NEGATIVE_INFINITY;

  private constructor(
    private readonly store: Store,
    /** Whether this is meant to be the store's only process. */
    readonly alone: boolean,
    private readonly clock: Clock,
  ) {
    this.host = HOST_KINDS[alone ? "alone" : "shared"] + randomUUID();
  }

  /** Makes the first beat. A process that runs `alone` takes every earlier one for dead. */
  static async start(store: Store, alone: boolean, clock = systemClock): Promise<Heartbeat> {
    await store.setting("downtime", "0");
    const heartbeat = new Heartbeat(store, alone, clock);
    await heartbeat.beat(alone ? 0 : SILENCE_MS);
    await freeOrphans(store.db, heartbeat.now());
    return heartbeat;
  }

  /** Whether the store changes only through this process. PostgreSQL can also fail over. */
  get exclusive(): boolean {
    return this.alone && !isPostgres(this.store.db);
  }

  /** Whether this process has just found another dead, whose players will be on their way back. */
  get takingOver(): boolean {
    return this.clock.elapsed() - this.deathAt < TAKE_OVER_MS;
  }

  /** Why moves cannot be stored now, or nothing if they can. */
  get problem(): string | undefined {
    try {
      checkFilesOf(this.store.db);
    } catch (error) {
      return (error as Error).message;
    }
    const answered = this.clock.elapsed() - this.beatAt < SILENCE_MS;
    return answered ? undefined : "The store is full or out of reach.";
  }

  /** The server time. It stands still while the store is out of reach. */
  now(): number {
    const elapsed = Math.min(this.clock.elapsed(), this.beatAt + SILENCE_MS);
    return Math.floor(elapsed + this.offset) - this.downtime;
  }

  /** When a server time will come by the wall clock, if no outage comes first. */
  wall(time: number): number {
    return time + this.downtime;
  }

  /**
   * Says that this process is alive, records any outage, and frees the matches of dead processes.
   * An ordinary beat opens no transaction, so a process that freezes during one blocks nobody.
   */
  async beat(silence = SILENCE_MS): Promise<void> {
    // A beat needs no new space, so it could succeed while nobody is able to move.
    if (performance.now() - this.store.fullAt < SILENCE_MS) throw new Error("The store is full");
    const { db } = this.store;
    checkFilesOf(db);
    const { clock } = this;
    const beatAt = clock.elapsed();
    let beats = await readHeartbeats(db, clock.now());
    const outage = this.outageBefore(beats, silence);
    if (outage !== undefined) {
      await addOutage(db, beats, outage);
      beats = await readHeartbeats(db, clock.now());
    }
    // The store read its clock at some moment since `beatAt`. An offset that fits that is kept.
    const offset = Math.min(Math.max(this.offset, beats.now - clock.elapsed()), beats.now - beatAt);
    if (!(await writeHeartbeat(db, this.host, beats.now))) this.lapses++;
    Object.assign(this, { downtime: beats.downtime, beatAt, offset });
    for (const host of beats.hosts) {
      const dead = silence === 0 || host.seen_at <= beats.now - silence;
      if (!dead || host.id === this.host) continue;
      // Its matches wait that long for their players, whose clocks get the time back.
      const notice = silence === 0 ? 0 : NOTICE_MS;
      await removeHost(db, host, silence + notice, this.now() + notice);
      this.deathAt = clock.elapsed();
    }
  }

  /** How far the store's clock has run, either way, that the server time must not follow. */
  private outageBefore({ hosts, now, downtime }: Heartbeats, silence: number): number | undefined {
    const gap = now - Math.max(...hosts.map((host) => host.seen_at));
    if (hosts.length === 0 || (gap >= 0 && gap <= silence)) return undefined;
    // If we have beaten lately, there was no outage: the clock has been set.
    if (this.clock.elapsed() - this.beatAt < SILENCE_MS) return now - downtime - this.now();
    return gap < 0 ? gap : gap - silence;
  }
}
