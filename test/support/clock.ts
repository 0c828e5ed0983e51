import { setImmediate as nextTurn } from "node:timers/promises";

/** A clock that stands still until a test moves it. Give it to a server or a runner as `clock`. */
export function testClock() {
  let now = Date.now();
  let jumped = 0;
  const timers = new Set();
  /** A commit takes one turn of the event loop, and may lead to another. */
  async function settle() {
    for (let turn = 0; turn < 3; turn++) await nextTurn();
  }
  return {
    now: () => now + jumped,
    elapsed: () => now,
    /** Sets the wall clock forward or back, as an operator or a time service does. */
    jump(ms) {
      jumped += ms;
    },
    after(ms, run) {
      const timer = { at: now + ms, run };
      timers.add(timer);
      return () => void timers.delete(timer);
    },
    /** Lets some time pass. Each timer on the way fires at its own time, and is waited for. */
    async advance(ms) {
      const end = now + ms;
      for (await settle(); ; await settle()) {
        const at = [...timers].reduce((first, timer) => Math.min(first, timer.at), Infinity);
        if (at > end) break;
        now = Math.max(now, at);
        for (const timer of [...timers]) {
          if (timer.at <= now && timers.delete(timer)) await timer.run();
        }
      }
      now = end;
    },
  };
}
