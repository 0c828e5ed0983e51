import { type Cancel, sleep } from "../process/clock.ts";
import type { Revision } from "../replay/steps.ts";
import type { Timeline } from "../replay/timeline.ts";
import type { Runner } from "./runner.ts";

const RETRY_MS = 1000;

/**
 * Keeps spectators behind. It replays the stored log for them, each step when it is old enough, so
 * a long delay takes no more memory than a short one.
 */
export class Delay {
  private following = false;
  private cancel: Cancel | undefined = undefined;

  constructor(
    private readonly runner: Runner,
    private readonly timeline: Timeline,
    /** What spectators may see now. */
    public shown: Revision,
  ) {}

  /** Lets out, in time, every step that the runner has stored. */
  async follow(): Promise<void> {
    if (this.following) return;
    this.following = true;
    const { runner, timeline } = this;
    const { clock, log } = runner.services;
    while (this.open && this.shown.match.state.step < runner.match.state.step) {
      const before = this.shown;
      try {
        for await (const next of timeline.after(before.match, runner.match.state.step)) {
          await this.untilOldEnough(next);
          if (!this.open) return;
          this.shown = next;
          runner.announce({ type: "delayed-step" });
        }
      } catch (err) {
        log.debug({ err, match: runner.id }, "A delayed step could not be read");
      }
      if (this.shown === before) await sleep(clock, RETRY_MS);
    }
    this.following = false;
  }

  stop(): void {
    this.cancel?.();
  }

  private get open(): boolean {
    return this.runner.state !== "closed" && this.runner.state !== "held";
  }

  private async untilOldEnough({ match }: Revision): Promise<void> {
    const { runner } = this;
    const due = match.time + runner.heading.hosting.spectatorDelay * 1000;
    // The match's time stands still during an outage, so one wait may not be enough.
    while (this.open && runner.now() < due) {
      await new Promise<void>((resume) => {
        this.cancel = runner.services.clock.after(due - runner.now(), resume);
      });
    }
  }
}
