import type { AuthContext } from "@colyseus/core";
import type { Logger } from "pino";
import type { Cluster } from "../cluster/cluster.ts";
import type { Input, User } from "../engine/input.ts";
import type { Refusal } from "../engine/refusal.ts";
import type { Pulse } from "../store/pulse.ts";
import type { Store } from "../store/store.ts";
import type { Limits } from "./limits.ts";

/** Who is joining. A guest who was made for this join has a `token` that they have yet to get. */
export interface Visitor {
  user: User;
  token?: string;
}

/** What a process gives the rooms that it hosts. */
export interface Host {
  store: Store;
  pulse: Pulse;
  /** The other processes, if there is a Redis. */
  cluster?: Cluster | undefined;
  limits: Limits;
  log: Logger;
  /** Set while someone collects metrics. */
  meter?: { stored(game: string, input: Input): void; refused(refusal: Refusal): void };
  /** Finds out who is joining, or throws the error that refuses them. */
  identify(context: AuthContext | undefined, name: string | undefined): Promise<Visitor>;
}

let current: Host | undefined;

/** Makes a host the process's own, or with nothing lets it go. Colyseus allows one server too. */
export function setHost(host: Host | undefined): void {
  if (host && current) throw new Error("Facedown is already mounted in this process");
  current = host;
}

/** The process's host. */
export function theHost(): Host {
  if (current) return current;
  throw new Error("A game room needs a store: pass it to mount() or serve() of facedown/server");
}
