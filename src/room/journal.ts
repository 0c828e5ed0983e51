import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { Step } from "../engine/advance.ts";
import type { Input, Moment } from "../engine/input.ts";
import type { Match } from "../engine/match.ts";
import { isRefusal, type Refusal, refuse } from "../engine/refusal.ts";
import type { Done } from "../engine/requests.ts";
import { replayEntry, type Scene, SNAPSHOT_EVERY, snapshotOf } from "../store/timeline.ts";
import type { MatchRow, Outcome, Write } from "../store/write.ts";
import type { Host } from "./host.ts";
import { changedMembers, changesListing, type Heading, summaryColumns } from "./summary.ts";

/** The room's side of a journal. */
export interface Stage {
  /** A bit for each seat whose holder is connected. */
  connected(): number;
  /** Works out what a scene will show, before it is stored. A throw costs only that input. */
  rehearse(scene: Scene): void;
  /** Called once for each step, in order, and only after it is stored. */
  show(scene: Scene, seatsChanged: boolean): void;
  /** The store is back, after a failure. */
  recovered(): void;
  /** Another room has the match now. */
  lost(): void;
}

/** Where a journal's match is in the store, or will be with its first write. */
export interface Binding extends Heading {
  began: number;
  lease: string;
  unstored?: MatchRow | undefined;
}

const UNAVAILABLE = refuse("unavailable", "The match could not be stored just now. Send it again.");
// The error itself goes to the log only: its text could hold a secret.
const INTERNAL = refuse("internal", "The game's rules failed on that. Nothing has changed.");
const FIRST_RETRY_MS = 20;
const LONGEST_RETRY_MS = 1000;

/**
 * A match that is never ahead of the store. It takes inputs one at a time, and each goes one way:
 * through the rules on a fork, into the store, and only then to the stage.
 */
export class Journal {
  readonly binding: Binding;
  /** The latest stored step. */
  scene: Scene;
  /** `behind` while a write's outcome is unknown; `closed` once the match is no longer ours. */
  status: "open" | "behind" | "closed" = "open";
  private readonly host: Host;
  private readonly stage: Stage;
  private confirming: Promise<Refusal | undefined> | undefined = undefined;
  /** It grows until a write succeeds: a full store lets a match be claimed, and then fails again. */
  private retryMs = FIRST_RETRY_MS;
  private queue: Promise<unknown> = Promise.resolve();

  constructor(host: Host, binding: Binding, scene: Scene, stage: Stage) {
    this.host = host;
    this.binding = binding;
    this.scene = scene;
    this.stage = stage;
  }

  get match(): Match {
    return this.scene.match;
  }

  /** The match's own time. */
  now(): number {
    return this.host.pulse.now() - this.binding.began;
  }

  /** When a time of the match will come, by the wall clock. */
  wall(time: number): number {
    return this.host.pulse.wall(this.binding.began + time);
  }

  /** When its turn comes, asks `decide` for an input, and answers once that is stored and shown. */
  submit(decide: (match: Match) => Input | Done | Refusal): Promise<Done | Refusal> {
    return this.inTurn(async () => {
      let scene: Scene;
      let write: Write;
      let input: Input | Done | Refusal;
      try {
        input = decide(this.match);
        if (!("type" in input)) return input;
        const moment = { time: this.now(), connected: this.stage.connected() };
        const match = this.match.fork();
        const step = match.apply(input, moment);
        if (isRefusal(step)) return step;
        scene = { match, step, at: Date.now(), receipts: undefined };
        this.stage.rehearse(scene);
        write = this.writeOf(input, moment, scene, step);
      } catch (error) {
        this.host.log.error({ fault: error, match: this.binding.id }, "The rules failed");
        return INTERNAL;
      }
      const stored = this.heed(await this.host.store.write(write));
      if (isRefusal(stored)) return stored;
      scene.receipts = stored.receipts;
      this.host.meter?.stored(scene.match.game.spec.id, input);
      this.show(scene, write.change !== undefined);
      return { step: scene.match.state.step };
    });
  }

  /** Before someone is shown the match: sees to it that it is stored, and still this room's. */
  async keep(): Promise<Refusal | undefined> {
    return this.binding.unstored || !this.host.pulse.alone ? this.confirm() : undefined;
  }

  /** Writes nothing under the lease, and steps down if that is gone. A crowd shares one write. */
  confirm(): Promise<Refusal | undefined> {
    this.confirming ??= this.inTurn(async () => {
      const stored = this.heed(await this.host.store.write(this.blankWrite()));
      return isRefusal(stored) ? stored : undefined;
    }).finally(() => {
      this.confirming = undefined;
    });
    return this.confirming;
  }

  /** Finishes what is queued, then gives the match up, to be woken at a time of its own. */
  async close(wake: (match: Match) => number | undefined): Promise<void> {
    await this.inTurn(async () => {
      this.status = "closed";
      if (this.binding.unstored) return;
      const time = wake(this.match);
      const change = {
        ...summaryColumns(this.binding, this.match),
        host: null,
        lease: null,
        wake: time === undefined ? null : this.binding.began + time,
      };
      await this.host.store.release({ ...this.blankWrite(), change });
    });
    this.status = "closed";
  }

  private inTurn<T>(work: () => Promise<T>): Promise<T | Refusal> {
    const answer = this.queue.then<T | Refusal>(() =>
      this.status === "open" ? work() : UNAVAILABLE,
    );
    this.queue = answer;
    return answer;
  }

  private blankWrite(): Write {
    const { id, lease, unstored } = this.binding;
    return { match: id, lease, create: unstored };
  }

  private writeOf(input: Input, moment: Moment, { match, at }: Scene, step: Step): Write {
    const { binding, match: before } = this;
    const { id, lease, unstored } = binding;
    const listed = changesListing(before, match, step);
    return {
      match: id,
      lease,
      create: unstored,
      entry: {
        match: id,
        step: step.step,
        input: JSON.stringify(input),
        at,
        time: match.position.time,
        connected: moment.connected,
        checksum: match.checksum,
      },
      payments: step.payments,
      snapshot: step.step % SNAPSHOT_EVERY === 0 ? snapshotOf(id, match) : undefined,
      change: listed ? summaryColumns(binding, match) : undefined,
      members: listed ? changedMembers(id, before, match) : undefined,
    };
  }

  /** Acts on what became of a write. */
  private heed(outcome: Outcome): Refusal | Pick<Scene, "receipts"> {
    switch (outcome.kind) {
      case "stored":
        this.binding.unstored = undefined;
        this.retryMs = FIRST_RETRY_MS;
        return outcome;
      case "declined":
        return refuse("bad-args", outcome.reason);
      case "lost":
        this.stepDown();
        return UNAVAILABLE;
      case "unknown":
        this.host.log.error({ err: outcome.error, match: this.binding.id }, "The store failed");
        this.status = "behind";
        void this.recover();
        return UNAVAILABLE;
    }
  }

  private show(scene: Scene, seatsChanged: boolean): void {
    this.scene = scene;
    try {
      this.stage.show(scene, seatsChanged);
    } catch (error) {
      this.host.log.error({ fault: error, match: this.binding.id }, "A step could not be shown");
    }
  }

  private stepDown(): void {
    this.status = "closed";
    this.stage.lost();
  }

  /** Goes back to what is stored, which may or may not include the write that failed. */
  private async recover(): Promise<void> {
    const { store, pulse, log } = this.host;
    const { binding } = this;
    // Under a new lease, a write that is still on its way can no longer land behind our back.
    const lease = randomUUID();
    while (!store.closed) {
      await sleep(this.retryMs, undefined, { ref: false });
      this.retryMs = Math.min(this.retryMs * 2, LONGEST_RETRY_MS);
      try {
        const row = await store.claim(binding.id, pulse.host, lease, binding.lease);
        if (!row && !binding.unstored) return this.stepDown();
        if (row) Object.assign(binding, { lease, unstored: undefined });
        const [entry] = await store.entries(binding.id, this.match.state.step + 1, 1);
        if (this.status === "closed") {
          // The room has gone meanwhile, and only another can tell what is due.
          const change = { host: null, lease: null, wake: pulse.now() };
          return await store.release({ match: binding.id, lease, change });
        }
        if (entry) this.show(replayEntry(this.match, entry), true);
        this.status = "open";
        return this.stage.recovered();
      } catch (error) {
        log.debug({ err: error, match: binding.id }, "The store is not back yet");
      }
    }
  }
}
