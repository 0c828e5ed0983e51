import type { Cancel, Clock } from "../process/clock.ts";
import type { Revision } from "../replay/steps.ts";

/** Holds steps back from spectators, and lets each one out when it is old enough. */
export class Delay {
  private readonly queue: Revision[] = [];
  private cancel: Cancel | undefined = undefined;

  constructor(
    private readonly clock: Clock,
    private readonly ms: number,
    /** What spectators may see now. */
    public shown: Revision,
    private readonly onShown: () => void,
  ) {}

  add(revision: Revision): void {
    this.queue.push(revision);
    this.cancel ??= this.setTimer(revision);
  }

  stop(): void {
    this.cancel?.();
  }

  private setTimer({ at }: Revision): Cancel {
    return this.clock.after(Math.max(at + this.ms - this.clock.now(), 0), () => {
      const { queue } = this;
      while (queue[0] && queue[0].at + this.ms <= this.clock.now()) {
        this.shown = queue.shift() as Revision;
        this.onShown();
      }
      this.cancel = queue[0] && this.setTimer(queue[0]);
    });
  }
}
