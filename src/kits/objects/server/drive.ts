import { setTimeout as sleep } from "node:timers/promises";
import type { Session } from "../../../client/index.ts";
import { type Chance, seededChance } from "../../../engine/chance.ts";
import { isRefusal, type Refusal } from "../../../engine/refusal.ts";
import type { Done } from "../../../engine/requests.ts";
import { ask } from "../client/ask.ts";
import type { ObjectSpec } from "../commands.ts";
import type { ObjectBot } from "../game.ts";
import { between, distance, type Transform } from "../geometry.ts";
import { TICK_MS } from "../messages.ts";
import type { Space } from "../world.ts";

/** How a bot is run. */
export interface DriveOptions {
  /** Scales the time that it takes to think and to carry. At 1 it is about as quick as a person. */
  pace?: number;
  /** Stops it. */
  signal?: AbortSignal;
  /** The bot's randomness. */
  chance?: Chance;
  /** Told of each request: its answer, and the milliseconds that it took. */
  onAnswer?(name: string, answer: Done | Refusal, ms: number): void;
}

const THINK_MS = 500;
/** The share of the world's top speed that a bot carries at: at a pace of 1, and at the most. */
const STROLL = 0.2;
const SPRINT = 0.8;

/** Plays a session's seat, with only what any client can send, until the signal, the end of the game or the loss of the seat. */
export async function drive(
  session: Session<ObjectSpec>,
  bot: ObjectBot<ObjectSpec>,
  { maxSpeed }: Space,
  { pace = 1, signal, chance = seededChance(), onAnswer }: DriveOptions = {},
): Promise<void> {
  const stride = (maxSpeed * Math.min(STROLL / pace, SPRINT) * TICK_MS) / 1000;
  const wait = (ms: number) => sleep(ms, undefined, { signal }).catch(() => {});
  async function walk(id: string, from: Transform, to: Transform): Promise<void> {
    const steps = Math.ceil(distance(from.position, to.position) / stride);
    for (let step = 1; step <= steps && !signal?.aborted; step++) {
      await wait(TICK_MS);
      session.room?.send("carry", { id, transform: between(from, to, step / steps) });
    }
  }

  while (!signal?.aborted) {
    const { status, seat, state: view } = session;
    if (status === "closed" || seat === null || view.over) return;
    const request = status === "connected" ? bot({ seat, view }, chance) : null;
    if (request) {
      const { id = "", transform } = (request.data ?? {}) as { id?: string; transform?: Transform };
      const held = request.name === "release" ? view.objects[id] : undefined;
      if (held && transform) await walk(id, held.transform, transform);
      if (signal?.aborted) return;
      const sent = performance.now();
      const answer = await ask(session, request.name, request.data);
      onAnswer?.(request.name, answer, performance.now() - sent);
      if (request.name === "grab" && !isRefusal(answer)) continue;
    }
    await wait(Math.max(TICK_MS, (THINK_MS / 2 + chance.int(THINK_MS)) * pace));
  }
}
