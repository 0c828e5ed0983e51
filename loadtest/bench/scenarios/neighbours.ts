import { setTimeout as sleep } from "node:timers/promises";
import { startChild } from "../../child.ts";
import { freePort } from "../../services/service.ts";
import { type Bench, progress } from "../bench.ts";
import { bystanders } from "../bystanders.ts";
import { type Figure, figures, quantile } from "../figures.ts";
import type { Neighbour } from "../neighbour.ts";
import { GAME } from "../overtake.ts";
import type { Everything } from "../servers/everything.ts";

const SANDBOX_STEPS = 43_200;
const STAMPEDE_WAIT_MS = 120_000;

async function startServer(bench: Bench, DATABASE_URL: string, port = 0) {
  const env = { DATABASE_URL, REDIS_URL: "", BENCH_PORT: String(port) };
  const server = bench.own(startChild<Everything>("bench/servers/everything", env));
  return { server, url: await server.call("url") };
}

/** What a bystander's moves take while another client asks much, each time of a new server. */
export async function neighbours(bench: Bench): Promise<Figure[]> {
  const { seconds = 5, scale } = bench.options;
  const { all, note } = figures({
    bystanderMedian: "Median ms",
    bystanderWorst: "Worst ms",
    neighbourCpuPercent: "Server CPU %",
    neighbourHeapMegabytes: "MB of heap",
  });
  const newNeighbour = () => bench.own(startChild<Neighbour>("bench/neighbour"));
  for (const name of [undefined, ...(await newNeighbour().call("names"))]) {
    progress(`neighbours: ${name ?? "nobody"}`);
    const { server, url } = await startServer(bench, await bench.newDatabase());
    const neighbour = newNeighbour();
    if (name?.includes("sandbox")) {
      const id = await neighbour.call("openSandbox", url);
      await server.call("fillSandbox", id, SANDBOX_STEPS * scale);
    }
    if (name) await neighbour.call("prepare", name, url, scale);
    const [before, began] = [await server.call("vitals"), performance.now()];
    const [waits] = await Promise.all([
      bystanders(url, seconds),
      name && neighbour.call("annoy", seconds),
    ]);
    const [after, ms] = [await server.call("vitals"), performance.now() - began];
    note(name ?? "nobody", {
      bystanderMedian: quantile(waits, 0.5),
      bystanderWorst: quantile(waits, 1),
      neighbourCpuPercent: (after.cpu - before.cpu) / 10 / ms,
      neighbourHeapMegabytes: (await server.call("collected")).heap / 2 ** 20,
    });
    await Promise.all([neighbour.stop(), server.stop()]);
  }
  return all;
}

/** How long a crowd takes to get back into its matches after the server is killed and restarted. */
export async function stampede(bench: Bench): Promise<Figure[]> {
  const { matches = 2000 } = bench.options;
  const { all, note } = figures({ rejoinedPlayers: "Players back", rejoinSeconds: "Seconds" });
  const [database, port] = [await bench.newDatabase(), await freePort()];
  const first = await startServer(bench, database, port);
  const crowd = bench.own(startChild<Neighbour>("bench/neighbour"));
  await crowd.call("seat", first.url, GAME, matches);
  await first.server.stop();
  while ((await crowd.call("connected")) > 0) await sleep(50);
  await startServer(bench, database, port);
  const began = performance.now();
  let back = 0;
  while (back < 2 * matches && performance.now() - began < STAMPEDE_WAIT_MS) {
    await sleep(100);
    back = await crowd.call("connected");
  }
  note(`${2 * matches} players`, {
    rejoinedPlayers: back,
    rejoinSeconds: (performance.now() - began) / 1000,
  });
  return all;
}
