import { repeat } from "../process/clock.ts";
import { BEAT_MS } from "../process/heartbeat.ts";
import type { Services } from "../process/services.ts";
import { RESULTS } from "../runner/results.ts";
import { claimEvents, deferEvent, type Pending, removeEvent } from "../store/outbox.ts";

/** Takes one event. It rejects if the event should be sent again, or if the signal is aborted. */
export type Listener = (event: Pending, signal: AbortSignal) => Promise<void>;

const BATCH = 50;
const ATTEMPT_MS = 10_000;
/** If a process dies with events in hand, others take them after this long. */
const CLAIM_MS = ATTEMPT_MS + 2000;
/** The wait doubles from a second to an hour, and we give up after about five days. */
const RETRY = { firstMs: 1000, longestMs: 3_600_000, attempts: 132 };

/** Delivers the events that were stored with matches' steps, each at least once, apart from play. */
export class Outbox {
  /** The studio's listeners, which each get every event. */
  readonly listeners: string[];
  private readonly running = new Map<string, Promise<void>>();
  /** The listeners that failed last time. They are tried once a beat, however many events come. */
  private readonly failing = new Set<string>();
  /** The listeners for which an event was stored while they were being served. */
  private readonly stale = new Set<string>();
  /** For each attempt that is under way, how to give it up. */
  private readonly attempts = new Set<() => void>();
  private stopped = false;

  constructor(
    private readonly services: Services,
    private readonly deliver: Record<string, Listener>,
  ) {
    this.listeners = Object.keys(deliver).filter((listener) => listener !== RESULTS);
  }

  /** Looks for due events every second. Returns how to stop. */
  start(): () => Promise<void> {
    const stop = repeat(this.services.clock, BEAT_MS, async () => {
      for (const listener of Object.keys(this.deliver)) this.serve(listener);
    });
    return async () => {
      this.stopped = true;
      for (const giveUp of this.attempts) giveUp();
      await Promise.all([stop(), ...this.running.values()]);
    };
  }

  /** Says that some events have just been stored. */
  wake(stored: { listener: string }[]): void {
    for (const { listener } of stored) if (!this.failing.has(listener)) this.serve(listener);
  }

  private serve(listener: string): void {
    this.stale.add(listener);
    if (this.running.has(listener)) return;
    const work = this.drain(listener)
      .catch((err) => this.services.log.warn({ err }, "Events could not be read"))
      .finally(() => this.running.delete(listener));
    this.running.set(listener, work);
  }

  private async drain(listener: string): Promise<void> {
    const { store, heartbeat } = this.services;
    while (this.stale.delete(listener) && !this.stopped) {
      await new Promise(setImmediate);
      const now = heartbeat.now();
      const due = await claimEvents(store.db, listener, {
        now,
        until: now + CLAIM_MS,
        limit: BATCH,
      });
      if (due.length === 0) continue;
      const delivered = await Promise.all(due.map((event) => this.attempt(event)));
      if (!delivered.includes(true)) return void this.failing.add(listener);
      this.failing.delete(listener);
      if (due.length === BATCH) this.stale.add(listener);
    }
  }

  private async attempt(event: Pending): Promise<boolean> {
    const { store, heartbeat, log } = this.services;
    const { id, listener, attempts } = event;
    try {
      await this.inTime((signal) => (this.deliver[listener] as Listener)(event, signal));
    } catch (error) {
      const { message, cause } = Object(error);
      const problem = String(cause?.code ?? message ?? error).slice(0, 200);
      const wait = Math.min(RETRY.firstMs * 2 ** (attempts - 1), RETRY.longestMs);
      const due = attempts < RETRY.attempts ? heartbeat.now() + wait : null;
      if (due === null) log.error({ event: id, listener, problem }, "An event was given up on");
      else if (attempts === 1) log.warn({ event: id, listener, problem }, "An event was not taken");
      await deferEvent(store.db, { ...event, due, problem });
      return false;
    }
    await removeEvent(store.db, event);
    return true;
  }

  /** Gives up on work that takes too long, or is still going when the server stops. */
  private inTime(work: (signal: AbortSignal) => Promise<void>): Promise<void> {
    const attempt = new AbortController();
    const giveUp = () => attempt.abort(new Error("It did not answer in time"));
    const cancel = this.services.clock.after(ATTEMPT_MS, giveUp);
    this.attempts.add(giveUp);
    return new Promise<void>((resolve, reject) => {
      attempt.signal.addEventListener("abort", () => reject(attempt.signal.reason));
      work(attempt.signal).then(resolve, reject);
    }).finally(() => {
      cancel();
      this.attempts.delete(giveUp);
    });
  }
}
