import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { forkChild } from "../child.ts";
import type { Doomed, Order } from "./doomed.ts";
import type { Moment } from "./moments.ts";

/** A moment that has not come by then is not waited for. */
const PATIENCE_MS = 1500;
const THAW_MS = 250;

/** A server in a process of its own. */
export interface ServerProcess {
  url: string;
  /** Its name in the store. */
  host: string;
  /** Kills it, and resolves once it is dead to the moment at which it really died. */
  kill(moment: Moment): Promise<Moment>;
  /** The same with SIGSTOP. */
  freeze(moment: Moment): Promise<Moment>;
  thaw(): void;
  /** Sends a signal if it still runs, and resolves to its exit code. */
  end(signal: NodeJS.Signals): Promise<number | null>;
}

/** Starts a compiled server script, and resolves once it listens. */
export async function startProcess(
  file: string,
  settings: Record<string, string>,
): Promise<ServerProcess> {
  const env = { HOST: "127.0.0.1", LOG_LEVEL: "error", ...settings };
  // It runs in its own folder, where it finds no .env file that names a real Redis.
  const { call, process: child, exited } = forkChild<Doomed>(file, env, dirname(file));
  // One that is frozen would not notice that its parent has gone.
  const abandon = () => child.kill("SIGKILL");
  process.on("exit", abandon);
  void exited.finally(() => process.off("exit", abandon));
  let thawing: NodeJS.Timeout | undefined;
  let struck = (_moment: Moment) => {};
  child.on("message", (said: { struck?: Moment }) => said.struck && struck(said.struck));
  // It may die of an order before it has answered.
  const doom = (order: Order) => void call("doom", order).catch(() => {});
  const { url, host } = await call("whereabouts");

  async function strike(signal: NodeJS.Signals, moment: Moment): Promise<Moment> {
    if (child.exitCode !== null) throw new Error("The server ended by itself");
    clearInterval(thawing);
    let at: Moment = "anywhere";
    if (moment !== "anywhere") {
      doom({ moment, signal });
      const reached = new Promise<Moment>((resolve) => {
        struck = resolve;
      });
      at = await Promise.race([reached, sleep(PATIENCE_MS, at)]);
    }
    // It could still stop itself after its thaw, so the order is withdrawn.
    if (signal === "SIGSTOP" && at !== moment) doom({});
    if (at === "anywhere") child.kill(signal);
    return at;
  }

  return {
    url,
    host,
    async kill(moment) {
      const at = await strike("SIGKILL", moment);
      await exited;
      return at;
    },
    freeze: (moment) => strike("SIGSTOP", moment),
    thaw() {
      // Again and again, as it may have been about to stop itself.
      thawing = setInterval(() => child.kill("SIGCONT"), THAW_MS).unref();
      child.kill("SIGCONT");
    },
    end(signal) {
      child.kill(signal);
      return exited;
    },
  };
}
