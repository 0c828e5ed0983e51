import type { Logger } from "pino";
import type { Input } from "../engine/input.ts";
import type { Refusal } from "../engine/refusal.ts";
import type { Store } from "../store/store.ts";
import type { Clock } from "./clock.ts";
import type { Heartbeat } from "./heartbeat.ts";
import type { Limits } from "./limits.ts";
import type { LoopLag } from "./loop-lag.ts";

/** What all the matches of a process share. */
export interface Services {
  store: Store;
  clock: Clock;
  heartbeat: Heartbeat;
  lag: LoopLag;
  limits: Limits;
  log: Logger;
  /** The studio's listeners, which each get every event, and how to say that events are stored. */
  outbox?: { readonly listeners: readonly string[]; wake(stored: { listener: string }[]): void };
  /** In a cluster: the latest server time at which joins were refused for want of Redis, if any. */
  lastOutage?(): { until: number; ongoing: boolean } | undefined;
  /** Set while metrics are collected. */
  meter?: { stored(game: string, input: Input): void; refused(refusal: Refusal): void };
}
