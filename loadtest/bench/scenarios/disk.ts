import type { Bench } from "../bench.ts";
import { slowDisk } from "../disk.ts";
import { type Figure, figures, quantile } from "../figures.ts";
import { costOf, inRounds } from "./play.ts";

/** As on a network volume. */
const SYNC_MS = 8;

/** Facedown's latency on a slow disk, and the share of the time that its event loop waits for it. */
export async function disk(bench: Bench): Promise<Figure[]> {
  const { seconds = 5, rate } = bench.options;
  const { all, note } = figures({
    diskWaitPercent: "The loop waits, %",
    diskLatencyMedian: "Median ms",
    diskLatencyP99: "99th percentile ms",
    diskMovesPerSecond: "Moves a second",
  });
  const { env, waitedMs } = slowDisk(await bench.newFolder(), SYNC_MS);
  bench.env = env;
  const contender = await bench.contender("facedown");
  async function measure(): Promise<void> {
    const before = waitedMs();
    const cost = await costOf(contender, () => contender.driver.call("paced", seconds, rate));
    note(contender.name, {
      diskWaitPercent: (waitedMs() - before) / 10 / cost.seconds,
      diskLatencyMedian: quantile(cost.result, 0.5),
      diskLatencyP99: quantile(cost.result, 0.99),
      diskMovesPerSecond: cost.result.length / cost.seconds,
    });
  }
  await inRounds(bench, "disk", measure, [contender]);
  return all;
}
