// Measures what a room of shared objects costs while four players carry things, and at rest.
// The server runs in a child process, and reports the CPU time that it has used.
import { fork } from "node:child_process";
import { on, once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import type { Socket } from "node:net";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { ArraySchema, Seat, spec, type, z } from "facedown";
import { Client, type Session } from "facedown/client";
import {
  defineObjectGame,
  heldBy,
  objectWorld,
  ofKind,
  Thing,
  transformOf,
} from "facedown/kits/objects";
import { objectRoom } from "facedown/kits/objects/server";
import { serve } from "facedown/server";

const PLAYERS = 4;
const WARM_UP_MS = 5000;
const CARRYING_MS = 20_000;
const RESTING_MS = 10_000;

class Parcel extends Thing {
  label = "parcel";
  weight = 1;
  sealed = true;
}

const world = objectWorld({
  size: { x: 25, y: 20, z: 1 },
  maxSpeed: 30,
  kinds: { parcel: Parcel },
});

class YardState extends world.State {
  @type([Seat]) seats = new ArraySchema<Seat>();
}

const yard = spec({
  id: "yard",
  state: YardState,
  seats: { min: 1, max: PLAYERS },
  joining: "any-time",
  turnBased: false,
  phases: ["work"],
  rules: z.object({ parcels: z.int().default(50) }),
});

const game = defineObjectGame(yard, world, {
  setup({ state, rules }) {
    for (let at = 0; at < rules.parcels; at++) {
      world.spawn(state, "parcel", { x: at % 25, y: Math.floor(at / 25) });
    }
  },
  phases: { work: {} },
});

const YardRoom = objectRoom(game, {
  bot({ view, seat }, chance) {
    const held = heldBy(view, seat);
    if (!held) return { name: "grab", data: { id: chance.pick(ofKind(view, "parcel")).id } };
    const transform = transformOf({ x: chance.int(25), y: chance.int(20) });
    return { name: "release", data: { id: held.id, transform } };
  },
});

async function host(databaseUrl: string): Promise<void> {
  const { url } = await serve({ rooms: [YardRoom], port: 0, logLevel: "silent", databaseUrl });
  process.on("message", () => process.send?.({ cpu: process.cpuUsage() }));
  process.on("disconnect", () => process.exit());
  process.send?.({ url });
}

/** The TCP socket under a session, which counts WebSocket framing too. */
const socketOf = ({ room }: Session<typeof yard>) =>
  (room as unknown as { connection: { transport: { ws: { _socket: Socket } } } }).connection
    .transport.ws._socket;

async function measure(): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), "facedown-"));
  const server = fork(import.meta.filename, [`sqlite:${join(folder, "yard.db")}`]);
  // Colyseus sends messages of its own, for process managers.
  async function heard(key: string) {
    for await (const [message] of on(server, "message")) if (message[key]) return message[key];
  }
  const url = await heard("url");

  async function over(ms: number, sessions: Session<typeof yard>[]) {
    const read = async () => {
      server.send("cpu");
      const { user, system } = await heard("cpu");
      const total = (count: (socket: Socket) => number) =>
        sessions.reduce((sum, session) => sum + count(socketOf(session)), 0) / PLAYERS;
      const [down, up] = [total((s) => s.bytesRead), total((s) => s.bytesWritten)];
      const steps = sessions[0]?.state.step ?? 0;
      return { down, up, steps, cpu: (user + system) / 1000, at: performance.now() };
    };
    const before = await read();
    await sleep(ms);
    const after = await read();
    const rate = (figure: keyof typeof after) =>
      Number((((after[figure] - before[figure]) * 1000) / (after.at - before.at)).toFixed(1));
    return {
      "bytes/s to a player": rate("down"),
      "bytes/s from a player": rate("up"),
      "inputs/s": rate("steps"),
      "server CPU ms/s": rate("cpu"),
    };
  }

  const rows: Record<string, object> = {};
  for (const parcels of [50, 500]) {
    const first = await new Client(url).create(yard, { rules: { parcels } });
    const sessions = [first];
    while (sessions.length < PLAYERS) sessions.push(await new Client(url).join(yard, first.id));
    const stop = new AbortController();
    const driving = sessions.map((session) => YardRoom.drive(session, { signal: stop.signal }));
    await sleep(WARM_UP_MS);
    rows[`${parcels} objects, carrying`] = await over(CARRYING_MS, sessions);
    stop.abort();
    await Promise.all(driving);
    while (sessions.some(({ seat }) => heldBy(first.state, seat ?? 0))) await sleep(100);
    await sleep(500);
    rows[`${parcels} objects, at rest`] = await over(RESTING_MS, sessions);
    for (const session of sessions) session.close();
  }
  console.log(`${cpus()[0]?.model}, Node ${process.version}`);
  console.table(rows);
  server.disconnect();
  await once(server, "exit");
  rmSync(folder, { recursive: true });
}

const [databaseUrl] = process.argv.slice(2);
await (databaseUrl ? host(databaseUrl) : measure());
