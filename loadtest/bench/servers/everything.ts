// Facedown with the bundled games beside Overtake, for the scenarios in which others misbehave.
import { gameRoom, serve } from "facedown/server";
import { rooms } from "../../../rooms/index.ts";
import { theHost } from "../../../src/room/host.ts";
import { expose } from "../../child.ts";
import { probe } from "../../vitals.ts";
import { game } from "../games/facedown.ts";

const { url } = await serve({
  rooms: [gameRoom(game), ...rooms],
  port: Number(process.env.BENCH_PORT ?? 0),
  host: "127.0.0.1",
  logLevel: "warn",
  // All the players share one address. Every other setting is the default.
  limits: { signInsPerMinute: 1e9 },
});

/** Turns a sandbox's first object over many times, faster than its player's limits would allow. */
async function fillSandbox(id: string, steps: number): Promise<void> {
  const runner = theHost().runtime.runners.get(id);
  for (let made = 0; made < steps; made++) {
    const input = { type: "command", seat: 0, name: "turn", data: { id: "2" } } as const;
    const answer = await runner?.submit(() => input);
    if (!answer || "code" in answer) throw new Error(`The sandbox refused: ${answer?.message}`);
  }
}

/** What it exposes. */
export type Everything = typeof server;
const server = expose({ ...probe, url: () => url, fillSandbox });
