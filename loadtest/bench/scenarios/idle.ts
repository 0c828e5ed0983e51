import { setTimeout as sleep } from "node:timers/promises";
import { type Bench, progress } from "../bench.ts";
import { type Figure, figures } from "../figures.ts";
import { costOf } from "./play.ts";

/** Seated before the first reading, so that what a server sets up once is not counted. */
const FIRST_MATCHES = 20;

/** The memory and the CPU of matches whose players are connected and do nothing. */
export async function idle(bench: Bench): Promise<Figure[]> {
  const { matches = 2000, seconds = 40, warmUp } = bench.options;
  const { all, note } = figures({
    idleKilobytesPerMatch: "KB resident a match",
    idleHeapKilobytesPerMatch: "KB of heap a match",
    idleCpuPercent: `% of a core, ${matches} matches`,
  });
  const contenders = await bench.contenders();
  for (const { name, server, driver, seat } of contenders) {
    progress(`idle: seating ${matches} matches on ${name}`);
    await seat(FIRST_MATCHES);
    await driver.call("flatOut", warmUp / 4);
    const before = await server.call("collected");
    await seat(matches);
    const after = await server.call("collected");
    note(name, {
      idleKilobytesPerMatch: (after.resident - before.resident) / 1024 / matches,
      idleHeapKilobytesPerMatch: (after.heap - before.heap) / 1024 / matches,
    });
  }
  progress(`idle: waiting for ${seconds} s`);
  // All at once: each process has its own CPU time, and the wait must span its pings.
  await Promise.all(
    contenders.map(async (contender) => {
      const cost = await costOf(contender, () => sleep(seconds * 1000));
      note(contender.name, { idleCpuPercent: cost.cpu / 1e4 / cost.seconds });
    }),
  );
  return all;
}
