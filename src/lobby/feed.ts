import { matchMaker } from "@colyseus/core";
import type { Logger } from "pino";
import { LISTING_CHANNEL } from "../colyseus/matchmaker.ts";
import type { Board, Notice } from "./board.ts";

/** Changes are gathered for this long, and then cost one query and one message for each table. */
const BEAT_MS = 250;
/** Everything is read again now and then, as a dead process or an ended match publishes nothing. */
const BEATS_PER_SWEEP = 12;

/** Keeps a board up to date while it has readers, and costs nothing while it has none. */
export class Feed {
  private timer: NodeJS.Timeout | undefined;
  private reading: Promise<void> | undefined;
  private first: Promise<void> | undefined;
  private stale = false;
  private beats = 0;

  constructor(
    private readonly board: Board,
    private readonly log: Logger,
    private readonly tell: (notice: Notice) => void,
  ) {}

  /** Starts, unless it has started. Resolves once the board has been read. */
  start(): Promise<void> {
    if (this.first) return this.first;
    this.timer = setInterval(() => this.beat(), BEAT_MS).unref();
    void this.attempt(() => matchMaker.presence.subscribe(LISTING_CHANNEL, this.heard));
    this.first = this.read(true);
    return this.first;
  }

  stop(): void {
    if (!this.first) return;
    this.first = undefined;
    clearInterval(this.timer);
    void this.attempt(() => matchMaker.presence.unsubscribe(LISTING_CHANNEL, this.heard));
  }

  private readonly heard = () => {
    this.stale = true;
  };

  private beat(): void {
    if (this.reading) return;
    const sweep = ++this.beats % BEATS_PER_SWEEP === 0;
    if (sweep || this.stale) void this.read(sweep);
  }

  private read(all: boolean): Promise<void> {
    this.reading ??= this.attempt(async () => {
      this.stale = false;
      (await this.board.readTables()).forEach(this.tell);
      if (all) (await this.board.readFeatured()).forEach(this.tell);
    }).finally(() => {
      this.reading = undefined;
    });
    return this.reading;
  }

  /** With Redis or the store away, the lobby shows what it last knew. */
  private async attempt(work: () => unknown): Promise<void> {
    try {
      await work();
    } catch (err) {
      this.log.warn({ err }, "The lobby could not be brought up to date");
    }
  }
}
