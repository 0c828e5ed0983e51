import { because } from "../engine/causes.ts";
import type { Refusal } from "../engine/refusal.ts";

/** What one client may ask of a server. Each default is far above real use. */
export const DEFAULT_LIMITS = {
  /** Bytes in one WebSocket frame or one HTTP body. */
  frameBytes: 16_384,
  /** Levels of lists and objects in one message. */
  nesting: 16,
  /** For each connection, with bursts of twice as many. A move that is stored counts a tenth. */
  messagesPerSecond: 100,
  /** New guests from one address. */
  signInsPerMinute: 1200,
  /** By one user, or with no token from one address. Joins and HTTP reads are counted apart. */
  requestsPerMinute: 3000,
  /** Unfinished matches in which one user holds a seat. */
  matchesPerUser: 200,
  /** In one match. */
  spectators: 2000,
  /** Lines of chat times their receivers, in one match. Seats and spectators each get this many. */
  chatDeliveriesPerSecond: 5000,
  /** Open connections to one process, of HTTP and WebSockets together. */
  sockets: 100_000,
  socketsPerAddress: 20_000,
  nameLength: 32,
  chatLength: 500,
  /** Bytes that wait for a client that is not reading. */
  sendQueueBytes: 1_048_576,
};

/** A value for each limit. */
export type Limits = typeof DEFAULT_LIMITS;

/** The refusal for passing a limit, which it names. A limit on a rate is passed `too-fast`. */
export function pastLimit(limits: Limits, limit: keyof Limits, problem: string): Refusal {
  const refusal = because("past-limit", { limit, max: limits[limit], problem });
  return /Per(Second|Minute)$/.test(limit) ? { ...refusal, code: "too-fast" } : refusal;
}

/** The refusal for a user who may take no more seats. */
export const tooManyMatches = (limits: Limits): Refusal =>
  pastLimit(limits, "matchesPerUser", "You are in too many unfinished matches");

/** A token bucket: an allowance that refills at a steady rate. It needs no timer. */
export class Bucket {
  private readonly perMs: number;
  private left: number;
  private filledAt = performance.now();

  constructor(
    perSecond: number,
    private readonly size: number,
  ) {
    this.perMs = perSecond / 1000;
    this.left = size;
  }

  /** Whether it has refilled completely. */
  get full(): boolean {
    this.refill();
    return this.left >= this.size;
  }

  /** Takes some if there is enough, and says whether there was. */
  take(amount = 1): boolean {
    this.refill();
    if (this.left < amount) return false;
    this.left -= amount;
    return true;
  }

  giveBack(amount: number): void {
    this.left += amount;
  }

  private refill(): void {
    const now = performance.now();
    this.left = Math.min(this.size, this.left + (now - this.filledAt) * this.perMs);
    this.filledAt = now;
  }
}

/** An allowance a minute for each of many keys, such as addresses. */
export interface Allowance {
  take(key: string): boolean | Promise<boolean>;
}

/** An allowance that one process keeps in its memory. */
export function localAllowance(perMinute: number): Allowance {
  const buckets = new Map<string, Bucket>();
  let sweepAt = 1024;
  return {
    take(key) {
      if (buckets.size >= sweepAt) {
        for (const [other, bucket] of buckets) if (bucket.full) buckets.delete(other);
        sweepAt = Math.max(1024, buckets.size * 2);
      }
      const bucket = buckets.get(key) ?? new Bucket(perMinute / 60, perMinute);
      buckets.set(key, bucket);
      return bucket.take();
    },
  };
}
