import { randomInt } from "node:crypto";
import type { Input } from "../engine/input.ts";
import type { Match } from "../engine/match.ts";
import { type Refusal, refuse } from "../engine/refusal.ts";
import type { Done } from "../engine/requests.ts";
import { type Cancel, sleep } from "../process/clock.ts";
import type { Services } from "../process/services.ts";
import { isRefused } from "../protocol/errors.ts";
import type { Rematch } from "../protocol/messages.ts";
import type { Summary } from "../protocol/routes.ts";
import { positionRow } from "../replay/resume.ts";
import { type Revision, replayEntry } from "../replay/steps.ts";
import { type Heading, headingOf, summaryOf } from "../replay/summary.ts";
import { Timeline } from "../replay/timeline.ts";
import { LoopError, watched } from "../replay/watchdog.ts";
import type { Outcome } from "../store/write.ts";
import { summaryColumns } from "./changes.ts";
import { Chat, type Said } from "./chat.ts";
import type { Admission } from "./commands.ts";
import { newMatch, type Order } from "./creation.ts";
import { Delay } from "./delay.ts";
import { GameCode } from "./game-code.ts";
import { holdMatch } from "./hold.ts";
import type { HostedGame } from "./hosted-game.ts";
import { type Change, Lease } from "./lease.ts";
import { type Loaded, loadMatch } from "./loading.ts";
import { type NextStep, nextStep } from "./next-step.ts";
import { Plans } from "./plans.ts";
import { Polls } from "./polls.ts";
import { Presence } from "./presence.ts";
import { Recent } from "./recent.ts";
import { awaitsPlayers, RematchOffer, waitForReturns } from "./rematch.ts";
import { Scheduler } from "./scheduler.ts";
import { Unloader } from "./unloader.ts";
import { Views } from "./views.ts";

/** Where a runner is in its life. Only a live one takes inputs. See docs/architecture.md. */
export type RunnerState = "loading" | "live" | "recovering" | "held" | "closing" | "closed";

/** Why a runner closed: nobody needs it, the server is stopping, or another has its lease. */
export type CloseReason = "unused" | "shutdown" | "lost";

/** What a runner tells its listeners. */
export type RunnerEvent =
  /** A step has been stored, and is now `current`. */
  | { type: "step"; views: Views; seatsChanged: boolean }
  /** Delayed spectators may see one more step, which is now `watched`. */
  | { type: "delayed-step" }
  /** Someone has reserved a place, connected or gone. */
  | { type: "presence" }
  /** A line has been stored, or with `delayed` may now reach the spectators. */
  | { type: "chat"; said: Said; delayed: boolean }
  /** A rematch is on offer, or no longer is. */
  | { type: "rematch"; offer: Rematch | undefined }
  /** The store is back after a failure. */
  | { type: "recovered" }
  | { type: "closed"; reason: CloseReason };

/** Looks at the match when its turn in the queue comes, and gives an input or an answer. */
export type Decide = (match: Match) => Input | Done | Refusal;

/** A change to a match's row that is no step, and what to do once it is stored. */
export interface Amendment {
  change: Change["change"];
  stored(): void;
}

const UNAVAILABLE = refuse("unavailable", "The match could not be stored just now. Send it again.");
// The error itself goes only to the log, because its text could hold a secret.
const INTERNAL = refuse("internal", "The game's rules failed on that. Nothing has changed.");
const RETRY_MS = { first: 20, longest: 1000 };
/** Turn ids then fit in 32 bits. */
const MAX_TURN_BASE = 2 ** 30;

/**
 * One loaded match. Every input reaches the match through `submit`, one at a time: the rules apply
 * it to a copy, the store commits it, and only then does the runner keep the copy and announce it.
 */
export class Runner {
  state: RunnerState = "loading";
  readonly presence: Presence = new Presence(this);
  readonly scheduler: Scheduler = new Scheduler(this);
  readonly unloader: Unloader = new Unloader(this);
  readonly gameCode: GameCode = new GameCode(this, (error) => this.holdFor(error));
  readonly polls: Polls = new Polls(this);
  readonly recent = new Recent();
  /** Set by a Room whose own `onAuth` must also pass those who join with no socket. */
  admit: ((id: string, admission: Admission) => Promise<Refusal | undefined>) | undefined;
  chat!: Chat;
  plans!: Plans;
  rematch!: RematchOffer;
  heading!: Heading;
  /** The latest stored step. */
  current!: Revision;
  private readonly lease: Lease;
  /** The server time at which the match's own time began. */
  private began = 0;
  /**
   * Stored with the first input after a load. The store may have gone back in time, and then the
   * ids that follow from its steps have been used already.
   */
  private turnBase: number | undefined = undefined;
  private stopWaitingForReturns: Cancel | undefined = undefined;
  private delay: Delay | undefined = undefined;
  private listeners: ((event: RunnerEvent) => void)[] = [
    (event) => this.polls.hear(event),
    () => this.scheduler.plan(),
    () => this.unloader.review(),
  ];
  private queue: Promise<unknown> = Promise.resolve();
  private confirming: Promise<Refusal | undefined> | undefined = undefined;
  private closing: Promise<void> | undefined = undefined;
  /** Only a stored write resets it, as a full store can renew a lease and then fail again. */
  private retryMs = RETRY_MS.first;

  /** A runner that has yet to `load` its match. */
  constructor(
    readonly services: Services,
    readonly hosted: HostedGame,
    readonly id: string,
  ) {
    this.lease = new Lease(services, id);
  }

  /** A live runner with a new match, which is stored with the first thing that happens to it. */
  static create(services: Services, hosted: HostedGame, order: Omit<Order, "game">): Runner {
    const { store, heartbeat } = services;
    const { match, row } = newMatch(services, { ...order, game: hosted.game });
    const runner = new Runner(services, hosted, row.id);
    runner.lease.unstored = { ...row, host: heartbeat.host, lease: runner.lease.token };
    const current = { match, at: row.created_at };
    const timeline = order.hosting.spectatorDelay > 0 && new Timeline(store, hosted.game, row);
    const delayed = timeline ? { timeline, shown: current } : undefined;
    // Its scheduler waits for its creator, who should sit down before any bot does.
    runner.begin({ row, current, delayed, awaited: true });
    return runner;
  }

  /** Takes the lease and replays the match. Gives false if another process has it. */
  load(): Promise<boolean> {
    const loading = loadMatch(this.services, this.lease, this.hosted.game).then(
      (loaded) => {
        if (loaded) this.resume(loaded);
        else this.end("closed", "lost");
        return loaded !== undefined;
      },
      (error) => {
        this.end(isRefused(error, "match-held") ? "held" : "closed", "unused");
        throw error;
      },
    );
    this.queue = loading.catch(() => {});
    return loading;
  }

  get match(): Match {
    return this.current.match;
  }

  /** What spectators may see: `current`, or an earlier step if the match delays them. */
  get watched(): Revision {
    return this.delay?.shown ?? this.current;
  }

  /** The token of the lease, or nothing while the match is not in the store yet. */
  get storedLease(): string | undefined {
    return this.lease.unstored ? undefined : this.lease.token;
  }

  /** The match's own time, as the rules get it. */
  now(): number {
    return this.services.heartbeat.now() - this.began;
  }

  /** A time of the match, as a server time. */
  serverTime(time: number): number {
    return this.began + time;
  }

  /** When a time of the match will come, in epoch milliseconds. */
  wall(time: number): number {
    return this.services.heartbeat.wall(this.began + time);
  }

  summary(): Summary {
    return summaryOf(this.heading, this.match);
  }

  /** Adds listeners. They are told in order, and before those that were added earlier. */
  listen(...listeners: ((event: RunnerEvent) => void)[]): void {
    this.listeners = [...listeners, ...this.listeners];
  }

  /** Tells each listener. One that throws is logged, and does not stop the others. */
  announce(event: RunnerEvent): void {
    watched(this.id, () => {
      for (const listener of this.listeners) {
        try {
          listener(event);
        } catch (fault) {
          this.services.log.error({ fault, match: this.id }, "A listener of a match failed");
        }
      }
    });
  }

  /** Applies an input when its turn comes, and answers once it is stored and announced. */
  submit(decide: Decide): Promise<Done | Refusal> {
    return this.enqueue(async () => {
      const next = this.prepare(decide);
      if (!("change" in next)) return next;
      const outcome = await this.lease.write(next.change);
      if (outcome.kind !== "stored") return this.writeFailed(outcome);
      const { meter, outbox } = this.services;
      this.retryMs = RETRY_MS.first;
      this.turnBase = undefined;
      next.revision.receipts = outcome.receipts;
      meter?.stored(this.hosted.game.spec.id, next.input);
      if (next.change.outbox) outbox?.wake(next.change.outbox.add);
      this.advance(next);
      return { step: this.match.state.step };
    });
  }

  /** Stores a change that is no step, when its turn in the queue comes. `decide` must not throw. */
  amend(decide: (match: Match) => Amendment | Refusal): Promise<Refusal | undefined> {
    return this.enqueue(async () => {
      const amendment = decide(this.match);
      if (!("change" in amendment)) return amendment;
      const outcome = await this.lease.write({ change: amendment.change });
      if (outcome.kind !== "stored") return this.writeFailed(outcome);
      amendment.stored();
      this.scheduler.plan();
      return undefined;
    });
  }

  /**
   * Checks that we still hold the lease, and that the store is at our step, by committing an empty
   * write. Concurrent callers share it.
   */
  confirmLease(): Promise<Refusal | undefined> {
    this.confirming ??= this.enqueue(async () => {
      const outcome = await this.lease.write({ from: this.match.state.step });
      return outcome.kind === "stored" ? undefined : this.writeFailed(outcome);
    }).finally(() => {
      this.confirming = undefined;
    });
    return this.confirming;
  }

  /** Resolves once the inputs that are queued now have been answered. */
  settled(): Promise<unknown> {
    return this.queue;
  }

  /** Finishes the inputs that are queued, refuses later ones, and releases the lease. */
  close(reason: CloseReason): Promise<void> {
    if (this.state === "loading") return this.queue.then(() => this.close(reason));
    if (this.state === "live" || this.state === "recovering") {
      const upToDate = this.state === "live";
      this.state = "closing";
      this.closing = this.queue.then(() => this.release(upToDate && this.lease.sound, reason));
    }
    return this.closing ?? Promise.resolve();
  }

  private begin({ row, current, delayed, awaited }: Loaded): void {
    Object.assign(this, { heading: headingOf(row), began: row.began, current, state: "live" });
    this.chat = new Chat(this);
    this.plans = new Plans(this, row.plans);
    this.rematch = new RematchOffer(this, row.rematch);
    this.delay = delayed && new Delay(this, delayed.timeline, delayed.shown);
    this.unloader.patient = awaited;
    void this.delay?.follow();
  }

  private resume(loaded: Loaded): void {
    this.begin(loaded);
    this.gameCode.distrust();
    this.turnBase = randomInt(MAX_TURN_BASE);
    this.scheduler.started = true;
    this.stopWaitingForReturns = waitForReturns(this);
  }

  /** Runs work after all that is queued already. The work must not reject. */
  private enqueue<T>(work: () => Promise<T>): Promise<T | Refusal> {
    if (this.state !== "live") return Promise.resolve(UNAVAILABLE);
    const answer = this.queue.then<T | Refusal>(() => (this.lease.sound ? work() : UNAVAILABLE));
    this.queue = answer;
    return answer;
  }

  /** Works out a step on a copy. A throw costs only this input. */
  private prepare(decide: Decide): NextStep | Done | Refusal {
    try {
      return this.gameCode.run(() => {
        const input = decide(this.match);
        return "type" in input ? nextStep(this, input, this.turnBase) : input;
      });
    } catch (fault) {
      if (fault instanceof LoopError) return UNAVAILABLE;
      this.services.log.error({ fault, match: this.id }, "The rules failed");
      return INTERNAL;
    }
  }

  /** Moves on to a step that is in the store, and announces it. */
  private advance({
    revision,
    views,
    plans,
    seatsChanged,
  }: Omit<NextStep, "input" | "change">): void {
    const { game, state, terms } = this.match;
    const mayBeNamed = game.spec.actions.length > 0 || (terms.start && state.round === 0);
    if (mayBeNamed || this.polls.any) this.recent.add(this.current, revision, this.polls.any);
    else this.recent.clear();
    this.plans.all = plans;
    this.current = revision;
    void this.delay?.follow();
    this.presence.followSeats();
    this.announce({ type: "step", views, seatsChanged });
  }

  /** Acts on a write that was not stored, or may not have been. Gives the answer for its sender. */
  private writeFailed(outcome: Exclude<Outcome, { kind: "stored" }>): Refusal {
    if (outcome.kind === "declined") return outcome.reason;
    if (outcome.kind === "lost") {
      void this.close("lost");
    } else {
      this.services.log.error({ err: outcome.error, match: this.id }, "The store failed");
      if (this.state === "live") void this.recover();
    }
    return UNAVAILABLE;
  }

  /** Waits for the store, and then finds out whether the write that failed is in it. */
  private async recover(): Promise<void> {
    const { store, clock, log } = this.services;
    this.state = "recovering";
    const recovering = () => this.state === "recovering" && !store.closed;
    while (recovering()) {
      await sleep(clock, this.retryMs);
      this.retryMs = Math.min(this.retryMs * 2, RETRY_MS.longest);
      try {
        // The new lease comes first. Otherwise the write could still land after we have looked.
        if (recovering() && !(await this.lease.renew())) return await this.close("lost");
        const [entry] = await store.entries(this.id, this.match.state.step + 1, 1);
        const row = await store.match(this.id);
        if (!recovering()) return;
        // The write may have changed the plans, with a step or without one.
        this.plans = new Plans(this, row?.plans ?? null);
        if (entry) {
          const revision = replayEntry(this.match, entry);
          const views = new Views(revision.match);
          this.advance({ revision, views, plans: this.plans.all, seatsChanged: true });
        }
        this.state = "live";
        this.scheduler.started = true;
        this.announce({ type: "recovered" });
        // A store that has failed over may have lost steps.
        void this.confirmLease();
        return;
      } catch (err) {
        log.debug({ err, match: this.id }, "The store is not back yet");
      }
    }
  }

  private holdFor(error: LoopError): void {
    if (this.state !== "live") return;
    this.state = "closing";
    const row = { id: this.id, game: this.hosted.game.spec.id, hold: null };
    this.closing = this.queue
      .then(() => holdMatch(this.services, this.lease, row, error))
      .then(() => this.end("held", "lost"));
  }

  private async release(upToDate: boolean, reason: CloseReason): Promise<void> {
    const { id, heading, match } = this;
    // Those who wait for a rematch lose their seats if they do not come back after a restart.
    const time =
      reason !== "unused" && awaitsPlayers(this) ? this.now() : this.scheduler.nextTime();
    const wake = time === undefined ? null : this.began + time;
    // If the store may be at another step, only the next runner can tell what is due.
    await this.lease.release(
      upToDate
        ? {
            from: match.state.step,
            position: match.state.over ? null : positionRow(id, match),
            change: { wake, ...summaryColumns(heading, match), ...Plans.column(this.plans.all) },
          }
        : undefined,
    );
    this.end("closed", reason);
  }

  private end(state: "held" | "closed", reason: CloseReason): void {
    this.state = state;
    this.scheduler.stop();
    this.delay?.stop();
    // A runner that failed to load has none of these.
    this.chat?.stop();
    this.rematch?.stop();
    this.stopWaitingForReturns?.();
    this.presence.clearReservations();
    this.announce({ type: "closed", reason });
  }
}
