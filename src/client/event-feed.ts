import type { Update } from "../protocol/messages.ts";
import type { StepEvents } from "../protocol/routes.ts";
import { backOff } from "./back-off.ts";

/** The events of one step, as `Session.onEvents` delivers them. */
export interface Heard<Event = { type: string }> extends StepEvents<Event> {
  /** They were fetched afterwards, so a page may want to list them and not animate them. */
  missed: boolean;
  /** The server can no longer replay the steps up to this one, so their events are left out. */
  lost?: true;
}

/** What a feed needs of its session. */
export interface FeedSource<Event> {
  /** Fetches the events of the steps after one, up to another. */
  read(after: number, upTo: number): Promise<StepEvents<Event>[]>;
  isClosed(): boolean;
}

/** The most steps that the server reads for one request. */
const MAX_STEPS = 5000;
const FIRST_RETRY_MS = 200;
const MAX_RETRY_MS = 10_000;

/** Gives a listener each step's events once and in order. Later ones wait while a gap is fetched. */
export class EventFeed<Event> {
  private queue: Promise<void> = Promise.resolve();
  private readonly stopping = new AbortController();

  constructor(
    private readonly source: FeedSource<Event>,
    private readonly listener: (heard: Heard<Event>) => void,
    /** The last step that the listener has had. */
    private step: number,
  ) {}

  /** Takes an update. One that has terms greets a join, and may lack its step's events. */
  hear({ step, events, terms }: Pick<Update<Event>, "step" | "events" | "terms">): void {
    this.catchUp(terms ? step : step - 1);
    if (!terms) this.queue = this.queue.then(() => this.deliver({ step, events, missed: false }));
  }

  /** Fetches whatever the listener lacks, up to a step. */
  catchUp(step: number): void {
    this.queue = this.queue.then(() => this.fetchUpTo(step));
  }

  stop(): void {
    this.stopping.abort();
  }

  private async fetchUpTo(last: number): Promise<void> {
    const { signal } = this.stopping;
    let wait = FIRST_RETRY_MS;
    while (this.step < last && !signal.aborted) {
      const step = Math.min(last, this.step + MAX_STEPS);
      try {
        for (const told of await this.source.read(this.step, step)) {
          if (told.step <= step) this.deliver({ ...told, missed: true });
        }
        this.step = step;
      } catch (error) {
        if ((error as Error).cause === "no-replay") {
          this.deliver({ step, events: [], missed: true, lost: true });
        } else if (this.source.isClosed()) this.stop();
        else await backOff(wait, signal);
        wait = Math.min(2 * wait, MAX_RETRY_MS);
      }
    }
  }

  private deliver(heard: Heard<Event>): void {
    if (heard.step <= this.step) return;
    this.step = heard.step;
    if (heard.events.length === 0 && !heard.lost) return;
    // In a task of its own, so that a listener that throws does not stop the feed.
    queueMicrotask(() => this.stopping.signal.aborted || this.listener(heard));
  }
}
