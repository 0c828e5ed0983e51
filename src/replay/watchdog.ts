import { createContext, Script } from "node:vm";
import { Worker } from "node:worker_threads";
import { ReplayError } from "./steps.ts";

/** How long one call of a game's code may compute. */
const MAX_CALL_MS = 5000;
const POLL_MS = 250;

/** A game's code ran for too long in this match, now or earlier in the life of this process. */
export class LoopError extends ReplayError {
  constructor(match: string) {
    super(match, `the game's code ran for over ${MAX_CALL_MS} ms`);
  }
}

/** Shared with the watchdog: the number of the call that is running, or 0; and its match's id. */
const running = new Int32Array(new SharedArrayBuffer(4));
const runningMatch = Buffer.from(new SharedArrayBuffer(65));
let calls = 0;
const nextCall = () => (calls++ % 2 ** 30) + 1;

const looped = new Set<string>();
const context = createContext({ work: undefined });
const call = new Script("work()");

/**
 * Runs a game's code, and throws a `LoopError` if it does not end. This starts a thread, which costs
 * as much as a move, so it is for replays and for the first steps after a load. The work may run twice.
 */
export function stoppable<T>(match: string, work: () => T): T {
  while (!looped.has(match)) {
    const [before, outer] = [process.cpuUsage(), running[0]];
    try {
      // The watchdog must not end the process for a call that can be stopped.
      running[0] = 0;
      context.work = work;
      return call.runInContext(context, { timeout: MAX_CALL_MS, displayErrors: false });
    } catch (error) {
      if ((error as { code?: unknown })?.code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
      // A process that was frozen or starved has used little CPU time, and gets another try.
      const { user, system } = process.cpuUsage(before);
      if ((user + system) / 1000 > MAX_CALL_MS / 10) looped.add(match);
    } finally {
      context.work = undefined;
      running[0] = outer ? nextCall() : 0;
    }
  }
  throw new LoopError(match);
}

/** Runs a game's code at almost no cost. If it does not end, the watchdog ends the process. */
export function watched<T>(match: string, work: () => T): T {
  if (running[0] !== 0) return work();
  runningMatch[0] = runningMatch.write(match, 1, "latin1");
  running[0] = nextCall();
  try {
    return work();
  } finally {
    running[0] = 0;
  }
}

// The source is inline, so that it also works in a bundle.
const THREAD = `
const { running, runningMatch } = require("node:worker_threads").workerData;
const cpuMs = () => (process.cpuUsage().user + process.cpuUsage().system) / 1000;
let seen = { call: 0 };
setInterval(() => {
  const call = Atomics.load(running, 0);
  if (call === 0 || call !== seen.call) seen = { call, cpu: call && cpuMs(), polls: 0 };
  // Both are needed: other threads use CPU time too, and a frozen process uses none.
  if (++seen.polls <= ${MAX_CALL_MS / POLL_MS} || cpuMs() - seen.cpu < ${MAX_CALL_MS}) return;
  const match = String.fromCharCode(...runningMatch.subarray(1, 1 + runningMatch[0]));
  const msg = "The game's code does not return in this match, so the process ends. Restart it";
  try {
    const line = JSON.stringify({ level: 60, time: Date.now(), pid: process.pid, match, msg });
    require("node:fs").writeSync(1, line + "\\n");
  } finally {
    process.kill(process.pid, "SIGKILL");
  }
}, ${POLL_MS});
`;

/**
 * Starts the thread that ends a process whose `watched` call never returns. Nothing acknowledged is
 * lost, and whichever process loads that match next holds it. Returns how to stop the thread.
 */
export function startWatchdog(): () => Promise<void> {
  const workerData = { running, runningMatch };
  const thread = new Worker(THREAD, { eval: true, execArgv: [], env: {}, workerData });
  thread.unref();
  return async () => void (await thread.terminate());
}
