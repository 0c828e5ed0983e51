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
  /** Set if a studio's backend listens: who is to get each event, and how to say that one is stored. */
  outbox?: { readonly listeners: readonly string[]; wake(): void };
  /** Set while metrics are collected. */
  meter?: { stored(game: string, input: Input): void; refused(refusal: Refusal): void };
}
