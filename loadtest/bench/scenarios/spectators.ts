import { type Bench, progress } from "../bench.ts";
import { type Figure, figures, quantile } from "../figures.ts";
import { costOf } from "./play.ts";

function perMove({ cpu, result }: { cpu: number; result: { waits: number[]; bytes: number } }) {
  return {
    watchedCpuPerMove: cpu / result.waits.length,
    watchedLatencyMedian: quantile(result.waits, 0.5),
    watchedBytesPerMove: result.bytes / result.waits.length,
  };
}

/** What one match costs Facedown with a crowd watching, and with nobody, beside raw `ws` sending the same bytes. */
export async function spectators(bench: Bench): Promise<Figure[]> {
  const { spectators: crowd, rounds, warmUp } = bench.options;
  const { all, note } = figures({
    watchedCpuPerMove: "CPU µs a move",
    watchedLatencyMedian: "Median ms until all see it",
    watchedBytesPerMove: "Bytes a move, to all",
    cpuPerSpectatorJoin: "CPU µs a join",
    heapKilobytesPerSpectator: "KB of heap each",
  });
  const contender = await bench.contender("facedown");
  const { server, driver, url } = contender;
  const floor = await bench.contender("floor");
  await contender.seat(1);
  await driver.call("flatOut", warmUp);
  for (let round = 1; round <= rounds; round++) {
    progress(`spectators: round ${round} of ${rounds}`);
    for (const count of [0, crowd]) {
      await driver.call("dismissCrowd");
      const before = await server.call("collected");
      const joining = await costOf(contender, () => driver.call("gatherCrowd", url, count));
      const { heap } = await server.call("collected");
      const played = await costOf(contender, () => driver.call("playToCrowd"));
      note(`${count} spectators`, perMove(played));
      if (count === 0) continue;
      note(`${count} spectators`, {
        cpuPerSpectatorJoin: joining.cpu / count,
        heapKilobytesPerSpectator: (heap - before.heap) / 1024 / count,
      });
      const sockets = count + 2;
      const bytes = Math.round(perMove(played).watchedBytesPerMove / sockets);
      await floor.driver.call("gatherRawCrowd", floor.url, sockets, bytes);
      note("raw ws", perMove(await costOf(floor, () => floor.driver.call("playToRawCrowd"))));
    }
  }
  return all;
}
