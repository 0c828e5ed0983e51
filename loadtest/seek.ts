// How much longer it takes to seek in a long match than in a short one, with and without snapshots.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Game, randomBot, seededChance } from "facedown";
import { Client } from "facedown/client";
import { gameRoom, serve } from "facedown/server";
import { game } from "../rooms/holdem/rules.ts";
import { theHost } from "../src/room/host.ts";

const [SHORT, LONG] = [1000, 10_000];
const folder = mkdtempSync(join(tmpdir(), "facedown-seek-"));
const server = await serve({
  rooms: [gameRoom(game as Game, { bots: { random: randomBot } })],
  host: "127.0.0.1",
  port: 0,
  databaseUrl: `sqlite:${join(folder, "seek.db")}`,
  logLevel: "error",
});
const client = new Client(server.url);
const chance = seededChance("seek");

/** A table of bots plays for as long as somebody watches. */
async function tableOf(steps: number) {
  const session = await client.create(game.spec, { seats: 6, bots: 6, pace: 0 });
  await new Promise((done) => session.on("update", ({ step }) => step >= steps && done(step)));
  session.close();
  return { id: session.id, steps };
}

const tables = [await tableOf(SHORT), await tableOf(LONG)];

/** The two tables take turns, so that a busy machine slows both alike. */
async function compare(name: string, seeks: number): Promise<void> {
  const times = tables.map(() => 0);
  for (let made = 0; made < seeks; made++) {
    const thousandths = 1 + chance.int(1000);
    for (const [at, { id, steps }] of tables.entries()) {
      const step = (steps / 1000) * thousandths - chance.int(steps / 1000);
      const began = performance.now();
      await client.replay(game.spec, id, step);
      times[at] = (times[at] ?? 0) + (performance.now() - began) / seeks;
    }
  }
  const [short = 0, long = 0] = times;
  const both = `${short.toFixed(1)} ms in ${SHORT} steps, ${long.toFixed(1)} ms in ${LONG}`;
  console.log(`${name}: mean of ${seeks} seeks ${both}; ratio ${(long / short).toFixed(2)}`);
}

await compare("With snapshots", 400);
await theHost().store.db.deleteFrom("snapshots").execute();
await compare("Without", 20);
await server.close();
rmSync(folder, { recursive: true });
