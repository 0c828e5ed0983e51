import { createHash } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { matchMaker } from "@colyseus/core";
import { forgetProcess, repairListings } from "../colyseus/matchmaker.ts";
import { repeat } from "../process/clock.ts";
import { BEAT_MS } from "../process/heartbeat.ts";
import { type Allowance, localAllowance } from "../process/limits.ts";
import type { Services } from "../process/services.ts";
import { hostIds, identityOf } from "../store/hosts.ts";

/** Redis counts as out of reach when it has not answered for this long. */
const SILENCE_MS = 3000;
const LOCK_WAIT_MS = 3000;
const LOCK_POLL_MS = 15;
const RELIST_EVERY = 10;

/**
 * This process among the others that share a Redis, through Colyseus's presence and driver.
 * Nothing here guards a move or a chip: the store does, so Redis may be emptied at any time.
 */
export class Cluster {
  private askedAt: number | undefined;
  private beats = 0;
  /** The server time at which Redis last came back. */
  private backAt: number | undefined;

  /** The key of a Redis hash from each process's id in the store to its id in Colyseus. */
  private readonly members: string;

  private constructor(
    private readonly services: Services,
    /** It starts the names of our keys and channels, so that deployments can share a Redis. */
    readonly prefix: string,
  ) {
    this.members = `${prefix}members`;
  }

  /** The cluster of all the processes that use one database. */
  static async of(services: Services): Promise<Cluster> {
    const hash = createHash("sha256").update(await identityOf(services.store.db));
    return new Cluster(services, `facedown:${hash.digest("hex").slice(0, 12)}:`);
  }

  /** Whether Redis answers. While it does not, nobody can join, and play goes on. */
  get reachable(): boolean {
    return this.askedAt === undefined || performance.now() - this.askedAt < SILENCE_MS;
  }

  /** The latest time at which Redis was out of reach, if it ever was. */
  lastOutage(): { until: number; ongoing: boolean } | undefined {
    const ongoing = !this.reachable;
    const until = ongoing ? this.services.heartbeat.now() : this.backAt;
    return until === undefined ? undefined : { until, ongoing };
  }

  /** Starts to keep the listings in Redis right. Returns how to stop, without waiting for Redis. */
  start(): () => void {
    const { clock, log } = this.services;
    let stopped = false;
    const failed = (err: unknown) => stopped || log.warn({ err }, "Listings could not be checked");
    // Until Colyseus is set up, it has no presence.
    const stop = repeat(clock, BEAT_MS, async () => matchMaker.state && this.beat().catch(failed));
    return () => {
      stopped = true;
      void stop();
    };
  }

  /** Keeps this process's rooms listed, and takes those of dead processes off the list. */
  private async beat(): Promise<void> {
    const { store, heartbeat } = this.services;
    const { presence, processId } = matchMaker;
    const wasMissing = await this.timed(presence.hset(this.members, heartbeat.host, processId));
    // Also now and then, because a room that lost its lease removes its successor's listing.
    if (wasMissing || ++this.beats % RELIST_EVERY === 0) await this.timed(repairListings());
    // A process enters the store before Redis. Reading in the other order never misses a new one.
    const members = await this.timed(presence.hgetall(this.members));
    const alive = await hostIds(store.db);
    for (const [host, process] of Object.entries(members)) {
      if (alive.includes(host)) continue;
      await this.timed(forgetProcess(process).then(() => presence.hdel(this.members, host)));
    }
  }

  /** Every wait of a beat for Redis goes through this, as Redis can go away during any of them. */
  private timed<T>(answer: Promise<T>): Promise<T> {
    this.askedAt = performance.now();
    return answer.finally(() => {
      if (!this.reachable) this.backAt = this.services.heartbeat.now();
      this.askedAt = undefined;
    });
  }

  /** Does some work under a lock that all processes share. After a long wait it goes ahead anyway. */
  async withLock<T>(name: string, work: () => Promise<T>): Promise<T> {
    const { presence } = matchMaker;
    const key = `${this.prefix}turn:${createHash("sha256").update(name).digest("base64url")}`;
    const end = performance.now() + LOCK_WAIT_MS;
    while ((await presence.incr(key)) > 1 && performance.now() < end) await sleep(LOCK_POLL_MS);
    presence.expire(key, 60);
    try {
      return await work();
    } finally {
      presence.del(key);
    }
  }

  /** An allowance that all processes share. While Redis is out of reach, each has its own. */
  allowance(name: string, perMinute: number): Allowance {
    const own = localAllowance(perMinute);
    return {
      take: async (key) => {
        if (!(await own.take(key))) return false;
        if (!this.reachable) return true;
        const minute = `${this.prefix}${name}:${Math.floor(Date.now() / 60_000)}`;
        const taken = matchMaker.presence.hincrbyex(minute, key, 1, 120).catch(() => 0);
        return (await Promise.race([taken, sleep(SILENCE_MS, 0, { ref: false })])) <= perMinute;
      },
    };
  }
}
