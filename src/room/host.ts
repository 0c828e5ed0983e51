import type { Services } from "../process/services.ts";
import type { Runtime } from "../runtime/runtime.ts";
import type { Callers } from "../users/callers.ts";

/** What a process gives its rooms. Colyseus makes rooms with no arguments, so it is a global. */
export interface Host extends Services {
  runtime: Runtime;
  callers: Callers;
}

let current: Host | undefined;

/** Sets or clears the process's host. There is only one, as Colyseus allows only one server. */
export function setHost(host: Host | undefined): void {
  if (host && current) throw new Error("Facedown is already mounted in this process");
  current = host;
}

/** The process's host. Throws if Facedown is not mounted. */
export function theHost(): Host {
  if (current) return current;
  throw new Error("A game room needs a store: pass it to mount() or serve() of facedown/server");
}
