import { because } from "../engine/causes.ts";
import type { Refusal } from "../engine/refusal.ts";

/**
 * What one client may ask of a server. Each default is far above what real play needs. To change
 * one, set its variable, such as `LIMIT_FRAME_BYTES`, to a whole number from 1 up, or pass `limits`
 * to `serve` or `mount`.
 */
export const DEFAULT_LIMITS = {
  /**
   * The most bytes in one WebSocket frame or one HTTP body. A larger frame is refused with
   * `bad-args`, and one over four times the limit closes the connection with code 1009. A larger
   * body gets status 413. Under `mount`, your transport's `maxPayload` applies as well.
   */
  frameBytes: 16_384,
  /**
   * The most levels of lists and objects in a message, an HTTP body or a join's options. A deeper
   * message is refused with `bad-args`, and a deeper join fails.
   */
  nesting: 16,
  /**
   * How many messages one connection may send in a second. The allowance holds two seconds' worth
   * and refills steadily. Further messages are refused with `too-fast`, and after twenty seconds'
   * worth of refusals the connection is closed with code 4102.
   *
   * A move or an action that is stored counts as a tenth of a message, so by default a program can
   * make 1,000 a second. Its first repeat is as cheap, if it comes on the same connection before
   * the next one is stored. A line of chat, a plan or a rematch counts as ten, so a limit below 5
   * turns those off. Anything else counts as one.
   */
  messagesPerSecond: 100,
  /**
   * How many new users one address may create in a minute, including the guests that are made for
   * joins with no token. Further ones get status 429. A cluster counts them in Redis, by the
   * clock's minute.
   */
  signInsPerMinute: 1200,
  /**
   * How many joins one user may make in a minute, and separately how many HTTP reads. Reads with no
   * token are counted by address, and so, separately, are all look-ups of tables' codes. Further
   * ones get status 429. A cluster counts them in Redis, by the clock's minute.
   */
  requestsPerMinute: 3000,
  /**
   * The most unfinished matches in which one user may hold a seat. A user at the limit gets no new
   * seat, but can still return to their seats and watch.
   */
  matchesPerUser: 200,
  /**
   * The most spectators of one match, and the most clients of one lobby, including those who are
   * still connecting. Further joins are refused.
   */
  spectators: 2000,
  /**
   * How much chat one match may deliver in a second, counted as lines times the connections that
   * receive them. Players and spectators each have this allowance. Further lines are refused with
   * `too-fast`.
   */
  chatDeliveriesPerSecond: 5000,
  /**
   * The most open connections to one process, of HTTP and WebSockets together. A further one is
   * closed, and a warning is logged.
   *
   * Unused connections are closed too. A WebSocket is pinged after 30 to 40 seconds of silence, and
   * closed after 50 to 60 if it does not answer, or after 40 to 50 if it never acknowledges its
   * join. A connection that sends no request lasts 60 to 90 seconds, and an HTTP connection on
   * which nothing moves lasts 2 to 4 minutes, also on your own routes. None of this applies under
   * `mount`.
   */
  sockets: 100_000,
  /**
   * The most open connections to one process from one address. A further one is closed, and a
   * warning is logged. Behind a proxy only WebSockets count. It does not apply under `mount`.
   */
  socketsPerAddress: 20_000,
  /**
   * The most characters (code points) in a user's name. A longer name gets status 400, or fails the
   * join. An account's name is shortened instead.
   */
  nameLength: 32,
  /** The most characters in a line of chat. A longer line is refused with `bad-args`. */
  chatLength: 500,
  /**
   * The most bytes that may wait for a client that is not reading. Beyond that, its connection is
   * closed with code 4102. It keeps its seat, and can join again.
   */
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
