import { LoopError, stoppable, watched } from "../replay/watchdog.ts";
import type { Runner } from "./runner.ts";

/** If an endless loop ended the match's last process, it comes again within this many steps. */
const STOPPABLE_STEPS = 3;

/** Runs a game's own code for one match, under the watchdog. */
export class GameCode {
  private stoppableUntil = 0;

  constructor(
    private readonly runner: Runner,
    private readonly looped: (error: LoopError) => void,
  ) {}

  /** Makes the next few steps of a match that was just loaded stoppable, which costs time. */
  distrust(): void {
    this.stoppableUntil = this.runner.match.state.step + STOPPABLE_STEPS;
  }

  /** Runs code that must change nothing. If it never returns, the match is held. */
  run<T>(work: () => T): T {
    const { id, match } = this.runner;
    try {
      return (match.state.step < this.stoppableUntil ? stoppable : watched)(id, work);
    } catch (error) {
      if (error instanceof LoopError) this.looped(error);
      throw error;
    }
  }
}
