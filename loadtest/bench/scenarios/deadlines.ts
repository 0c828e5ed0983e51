import { type Bench, progress } from "../bench.ts";
import { bystanders } from "../bystanders.ts";
import { slowMatch } from "../callers.ts";
import { type Figure, figures, quantile } from "../figures.ts";
import type { Stored } from "../servers/stored.ts";

const QUIET_SECONDS = 10;
/** How often the time-outs are counted. That takes the server's time too, between two moves. */
const COUNT_SECONDS = 2;
const MAX_LATE_SECONDS = 300;

/** What a live match's moves take while many unloaded matches time out, and how late those are. */
export async function deadlines(bench: Bench): Promise<Figure[]> {
  const { matches = 10_000, seconds = 60, warmUp } = bench.options;
  const { all, note } = figures({
    liveMedian: "Move: median ms",
    live99: "99th percentile",
    liveWorst: "Worst",
    timeOuts: "Time-outs",
    lateMedian: "Late: median s",
    lateWorst: "Worst",
    cpuPerDeadline: "CPU ms a deadline",
  });
  const { server, url } = await bench.server<Stored>("stored");
  const moves = (waits: number[]) => ({
    liveMedian: quantile(waits, 0.5),
    live99: quantile(waits, 0.99),
    liveWorst: quantile(waits, 1),
  });
  const cpuMs = async () => (await server.call("vitals")).cpu / 1000;
  await bystanders(url, warmUp);
  const beforeQuiet = await cpuMs();
  const quiet = await bystanders(url, Math.min(seconds, QUIET_SECONDS));
  const cpuPerMove = ((await cpuMs()) - beforeQuiet) / quiet.length;
  note("no deadlines", moves(quiet));

  for (const spread of [seconds, 0]) {
    const name = spread ? `within ${spread} s` : "all at once";
    progress(`deadlines: ${matches} ${name}`);
    const id = await slowMatch(url, 2);
    await server.call("addDeadlines", id, matches, Math.round(spread * 1000));
    const [before, end] = [await cpuMs(), performance.now() + (spread + MAX_LATE_SECONDS) * 1000];
    const waits = await bystanders(url, spread);
    let late: number[] = [];
    while (late.length < matches && performance.now() < end) {
      waits.push(...(await bystanders(url, Math.min(seconds, COUNT_SECONDS))));
      late = await server.call("lateness", id);
    }
    note(name, {
      ...moves(waits),
      timeOuts: late.length,
      lateMedian: quantile(late, 0.5) / 1000,
      lateWorst: quantile(late, 1) / 1000,
      cpuPerDeadline: ((await cpuMs()) - before - waits.length * cpuPerMove) / matches,
    });
  }
  return all;
}
