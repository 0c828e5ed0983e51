import { once } from "node:events";
import { Agent, get } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { fewAtOnce } from "../../few-at-once.ts";
import { type Bench, progress } from "../bench.ts";
import { type Place, sit, until } from "../callers.ts";
import { type Figure, figures } from "../figures.ts";
import { GAME } from "../overtake.ts";
import type { Stored } from "../servers/stored.ts";

/** Asks for a turn, and again after each answer, until the agent hangs up. Resolves once it has asked. */
function keepPolling(url: string, place: Place, agent: Agent): Promise<unknown> {
  const options = { agent, headers: { authorization: `Bearer ${place.token}` } };
  const request = get(`${url}/games/${GAME}/${place.id}/turn?wait=55`, options, (answer) => {
    if (answer.resume().statusCode === 200) keepPolling(url, place, agent).catch(() => {});
  });
  // Hanging up is an error to the caller.
  request.on("error", () => {});
  return once(request, "finish");
}

/** The memory and the CPU of callers who each wait over HTTP in a match of their own, and hang up. */
export async function polls(bench: Bench): Promise<Figure[]> {
  const { matches = 5000, seconds = 5 } = bench.options;
  const { all, note } = figures({
    waitingPolls: "Polls waiting",
    loadedMatches: "Matches loaded",
    pollCpuPercent: "% of a core",
    pollHeapMegabytes: "MB of heap",
  });
  const { server, url } = await bench.server<Stored>("stored");
  const waiting = () => server.call("waitingPolls");
  async function measure(stage: string, cpuSeconds = seconds): Promise<void> {
    progress(`polls: ${stage}`);
    const { heap } = await server.call("collected");
    // The collector's threads go on working for a moment.
    await sleep(cpuSeconds * 200);
    const before = await server.call("vitals");
    await sleep(cpuSeconds * 1000);
    const { cpu } = await server.call("vitals");
    note(stage, {
      waitingPolls: await waiting(),
      loadedMatches: await server.call("loadedMatches"),
      pollCpuPercent: cpuSeconds ? (cpu - before.cpu) / 1e4 / cpuSeconds : undefined,
      pollHeapMegabytes: heap / 2 ** 20,
    });
  }

  async function hangUp(): Promise<void> {
    agent.destroy();
    await until("every poll had ended", async () => (await waiting()) === 0, 30);
  }

  await measure("before");
  const places: Place[] = [];
  let agent = new Agent();
  await fewAtOnce(Array.from({ length: matches }), async () => {
    const place = await sit(url, "");
    places.push(place);
    await keepPolling(url, place, agent);
  });
  // All start a new wait, so that none ends while the CPU is measured.
  await hangUp();
  agent = new Agent();
  await fewAtOnce(places, (place) => keepPolling(url, place, agent));
  await until("every poll waited", async () => (await waiting()) === matches);
  await measure("waiting");
  await hangUp();
  await measure("hung up", 0);
  await until("every match was unloaded", async () => (await server.call("loadedMatches")) === 0);
  await measure("a minute later", 0);
  return all;
}
