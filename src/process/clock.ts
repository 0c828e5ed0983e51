/** Cancels a timer. It does nothing if the timer has fired. */
export type Cancel = () => void;

/** The wall clock and its timers. Tests pass one that they can move forward. */
export interface Clock {
  /** In epoch milliseconds. It can jump either way, so measure no interval with it. */
  now(): number;
  /** Milliseconds since some moment. It never jumps. */
  elapsed(): number;
  /** Runs something later. The timer does not keep the process alive. */
  after(ms: number, run: () => unknown): Cancel;
}

/** The real time. */
export const systemClock: Clock = {
  now: () => Date.now(),
  elapsed: () => performance.now(),
  after(ms, run) {
    const timer = setTimeout(run, ms).unref();
    return () => clearTimeout(timer);
  },
};

/** Resolves after some time by a clock. */
export const sleep = (clock: Clock, ms: number) =>
  new Promise<void>((resolve) => clock.after(ms, resolve));

/**
 * Runs some work at an interval, and skips a round while the last one is still running. The work
 * must not reject. Returns a function that stops it, and resolves when the last round is done.
 */
export function repeat(clock: Clock, ms: number, work: () => Promise<unknown>) {
  let running: Promise<unknown> | undefined;
  let cancel = clock.after(ms, round);
  function round() {
    cancel = clock.after(ms, round);
    running ??= work().finally(() => {
      running = undefined;
    });
    return running;
  }
  return async (): Promise<void> => {
    cancel();
    await running;
  };
}
