import { existsSync } from "node:fs";
import { availableParallelism } from "node:os";
import { Piscina } from "piscina";
import type { Move } from "../../engine/offers.ts";
import type { Job } from "./worker.ts";

const TYPESCRIPT = /\.([cm]?)ts$/;
const MAX_THREADS = 4;

/** A module's URL, or its compiled `.js` file's: compilers do not rewrite `new URL("x.ts")`. */
export function locate(module: URL | string): string {
  const { href } = new URL(module);
  const found = [href, href.replace(TYPESCRIPT, ".$1js")].find((at) => existsSync(new URL(at)));
  if (found === undefined) throw new TypeError(`There is no module at ${href}`);
  return found;
}

/** Node arguments that load tsx in a worker thread, which does not inherit our loader. */
function loaderArguments(): string[] {
  const tsx = JSON.stringify(import.meta.resolve("tsx/esm/api"));
  const oneCopy = JSON.stringify(locate(new URL("../../loading/one-copy.ts", import.meta.url)));
  const code = `import { register } from ${tsx}; register(); (await import(${oneCopy})).keepOneCopy();`;
  return ["--import", `data:text/javascript,${encodeURIComponent(code)}`];
}

function openPool(fromSource: boolean): Piscina {
  const worker = TYPESCRIPT.test(import.meta.url) ? "./worker.ts" : "./worker.js";
  const pool = new Piscina({
    filename: new URL(worker, import.meta.url).href,
    name: "think",
    execArgv: fromSource ? loaderArguments() : [],
    minThreads: 0,
    maxThreads: Math.max(1, Math.min(MAX_THREADS, availableParallelism() - 1)),
    idleTimeout: 300_000,
    // On Linux, searches get a lower priority than the thread that serves players.
    niceIncrement: process.platform === "linux" ? 10 : 0,
  });
  // The pool replaces an idle thread that dies, but an unhandled error would end the process.
  return pool.on("error", (error) => process.emitWarning(error));
}

const pools = new Map<boolean, Piscina>();

/** Runs a search in the pool that all bots share. Idle threads do not keep the process alive. */
export function runJob(job: Omit<Job, "queuedAt">): Promise<Move> {
  const fromSource = TYPESCRIPT.test(import.meta.url) || TYPESCRIPT.test(job.module);
  const pool = pools.get(fromSource) ?? openPool(fromSource);
  pools.set(fromSource, pool);
  return pool.run({ ...job, queuedAt: Date.now() });
}
