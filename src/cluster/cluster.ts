import { createHash } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { matchMaker } from "@colyseus/core";
import type { Host } from "../room/host.ts";
import { type Allowance, localAllowance } from "../room/limits.ts";

/** A hash from each process's name in the store to its name in Colyseus. */
const MEMBERS = "facedown:members";
/** Redis counts as out of reach once it has owed an answer for this long. */
const SILENCE_MS = 3000;
const LOCK_WAIT_MS = 3000;
const LOCK_POLL_MS = 15;
const RELIST_EVERY = 10;

/** A Redis that is full deletes at once and writes later, which lists a room that has closed. */
async function unlistClosedRooms(): Promise<void> {
  const { driver, processId, getLocalRoomById } = matchMaker;
  for (const { roomId } of await driver.query({ private: false, processId })) {
    if (!getLocalRoomById(roomId)) await driver.remove(roomId);
  }
}

/**
 * This process among the others that share a Redis, through Colyseus's presence and driver.
 * Nothing here guards a move or a chip: the store does, so Redis may be emptied at any time.
 */
export class Cluster {
  private readonly host: Pick<Host, "store" | "pulse">;
  private askedAt: number | undefined;
  private beats = 0;

  constructor(host: Pick<Host, "store" | "pulse">) {
    this.host = host;
  }

  /** Whether Redis answers. While it does not, nobody can join, and play goes on. */
  get reachable(): boolean {
    return this.askedAt === undefined || performance.now() - this.askedAt < SILENCE_MS;
  }

  /** Keeps this process's rooms listed, and takes those of dead processes off the list. */
  async beat(): Promise<void> {
    const { presence, processId, stats } = matchMaker;
    this.askedAt = performance.now();
    const forgotten = await presence.hset(MEMBERS, this.host.pulse.host, processId).finally(() => {
      this.askedAt = undefined;
    });
    // Now and then anyway: a room that steps down takes its successor's listing with it.
    if (forgotten || ++this.beats % RELIST_EVERY === 0) {
      await unlistClosedRooms();
      await Promise.all([matchMaker.restoreMissingRoomCaches(), stats.persist(true)]);
    }
    // Redis first: a process is in the store before it is in Redis, so none is missed.
    const members = await presence.hgetall(MEMBERS);
    const alive = await this.host.store.db.selectFrom("hosts").select("id").execute();
    for (const [host, process] of Object.entries(members)) {
      if (alive.some(({ id }) => id === host)) continue;
      await stats.excludeProcess(process);
      await matchMaker.driver.cleanup?.(process);
      await presence.hdel(MEMBERS, host);
    }
  }

  /** Does some work while no other process does work of the same name, or has taken too long. */
  async inTurn<T>(name: string, work: () => Promise<T>): Promise<T> {
    const { presence } = matchMaker;
    const key = `facedown:turn:${createHash("sha256").update(name).digest("base64url")}`;
    const end = performance.now() + LOCK_WAIT_MS;
    while ((await presence.incr(key)) > 1 && performance.now() < end) await sleep(LOCK_POLL_MS);
    presence.expire(key, 60);
    try {
      return await work();
    } finally {
      presence.del(key);
    }
  }

  /** An allowance that all processes draw on, by the clock's minute. Without Redis, each has its own. */
  allowance(name: string, perMinute: number): Allowance {
    const own = localAllowance(perMinute);
    return {
      take: async (key) => {
        if (!(await own.take(key))) return false;
        if (!this.reachable) return true;
        const minute = `facedown:${name}:${Math.floor(Date.now() / 60_000)}`;
        const taken = matchMaker.presence.hincrbyex(minute, key, 1, 120).catch(() => 0);
        return (await Promise.race([taken, sleep(SILENCE_MS, 0, { ref: false })])) <= perMinute;
      },
    };
  }
}
