import { type Bench, progress } from "../bench.ts";
import { type Figure, figures, quantile } from "../figures.ts";

const BOTS = 8;

/** The latency of other matches while search bots think in the same server, and while none do. */
export async function search(bench: Bench): Promise<Figure[]> {
  const { matches = 200, seconds = 3, rate, rounds, warmUp } = bench.options;
  const { all, note } = figures({
    searchLatencyMedian: "Median ms",
    searchLatencyP99: "99th percentile ms",
    searches: "Searches",
  });
  const { server, driver, seat } = await bench.contender("facedown");
  await seat(matches);
  await driver.call("flatOut", warmUp);
  for (let round = 1; round <= rounds; round++) {
    progress(`search: round ${round} of ${rounds}`);
    for (const bots of round % 2 ? [0, BOTS] : [BOTS, 0]) {
      await server.call("startThinking", bots);
      const waits = await driver.call("paced", seconds, rate);
      note(`${bots} bots thinking`, {
        searchLatencyMedian: quantile(waits, 0.5),
        searchLatencyP99: quantile(waits, 0.99),
        searches: await server.call("stopThinking"),
      });
    }
  }
  return all;
}
