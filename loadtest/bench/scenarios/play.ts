// The scenarios in which each server plays the same matches, taking turns with the others.
import { mkdir } from "node:fs/promises";
import { resolve } from "node:path";
import { type Bench, type Contender, progress } from "../bench.ts";
import { bareSyncMs } from "../disk.ts";
import { type Figure, figures, quantile } from "../figures.ts";

/** As JSON, Overtake's state has about 560 bytes, and each piece has 28. */
const PIECES = 180;

/** Warms some servers up, by default those that were asked for, and measures each in every round. */
export async function inRounds(
  bench: Bench,
  scenario: string,
  measure: (contender: Contender) => Promise<void>,
  given?: Contender[],
): Promise<void> {
  const { matches = 200, warmUp, rounds, cpuProf } = bench.options;
  const contenders = given ?? (await bench.contenders());
  for (const { name, seat, driver, server } of contenders) {
    progress(`${scenario}: warming ${name} up`);
    await seat(matches);
    await driver.call("stagger");
    await driver.call("flatOut", warmUp);
    if (cpuProf) await server.call("startProfile");
  }
  for (let round = 1; round <= rounds; round++) {
    progress(`${scenario}: round ${round} of ${rounds}`);
    for (const contender of round % 2 ? contenders : contenders.toReversed()) {
      await measure(contender);
    }
  }
  if (!cpuProf) return;
  await mkdir(cpuProf, { recursive: true });
  for (const { name, server } of contenders) {
    const file = resolve(cpuProf, `${name}-${scenario}.cpuprofile`);
    await server.call("saveProfile", file);
    progress(`Wrote ${file}`);
  }
}

/** What some play gave, with the microseconds of CPU that its server spent and the seconds it took. */
export async function costOf<T>({ server }: Pick<Contender, "server">, play: () => Promise<T>) {
  const before = await server.call("vitals");
  const start = performance.now();
  const result = await play();
  const seconds = (performance.now() - start) / 1000;
  return { result, seconds, cpu: (await server.call("vitals")).cpu - before.cpu };
}

/** The CPU for a move, when every match moves as fast as it can. */
export async function cpu(bench: Bench): Promise<Figure[]> {
  const { seconds = 3 } = bench.options;
  const { all, note } = figures({ cpuPerMove: "CPU µs a move", movesPerSecond: "Moves a second" });
  await inRounds(bench, "cpu", async (contender) => {
    const cost = await costOf(contender, () => contender.driver.call("flatOut", seconds));
    const moves = cost.result;
    note(contender.name, { cpuPerMove: cost.cpu / moves, movesPerSecond: moves / cost.seconds });
  });
  return all;
}

/** The same for Facedown alone, with the usual state and with one that is ten times as large. */
export async function large(bench: Bench): Promise<Figure[]> {
  const { seconds = 3 } = bench.options;
  const { all, note } = figures({ sizedCpuPerMove: "CPU µs a move" });
  const usual = { ...(await bench.contender("facedown")), name: "usual" };
  bench.env = { PIECES: String(PIECES) };
  const tenfold = { ...(await bench.contender("facedown")), name: "tenfold" };
  const measure = async (contender: Contender) => {
    const cost = await costOf(contender, () => contender.driver.call("flatOut", seconds));
    note(contender.name, { sizedCpuPerMove: cost.cpu / cost.result });
  };
  await inRounds(bench, "large", measure, [usual, tenfold]);
  return all;
}

/** The time from a move to the opponent seeing it, at a steady rate of moves. */
export async function latency(bench: Bench): Promise<Figure[]> {
  const { seconds = 2, rate } = bench.options;
  const { all, note } = figures({
    latencyMedian: "Median ms",
    latencyP99: "99th percentile ms",
    pacedMovesPerSecond: "Moves a second",
    pacedCpuPerMove: "CPU µs a move",
    bareSyncMs: "A bare sync, ms",
  });
  await inRounds(bench, "latency", async (contender) => {
    const cost = await costOf(contender, () => contender.driver.call("paced", seconds, rate));
    const waits = cost.result;
    note(contender.name, {
      latencyMedian: quantile(waits, 0.5),
      latencyP99: quantile(waits, 0.99),
      pacedMovesPerSecond: waits.length / cost.seconds,
      pacedCpuPerMove: cost.cpu / waits.length,
    });
  });
  note("the disk", { bareSyncMs: await bareSyncMs(await bench.newFolder()) });
  return all;
}

/** The bytes that a move sends to each player. It also checks that each server keeps the rules. */
export async function bytes(bench: Bench): Promise<Figure[]> {
  const { all, note } = figures({ bytesPerMove: "Bytes a move to each client" });
  for (const { name, seat, driver } of await bench.contenders()) {
    await seat(Math.min(bench.options.matches ?? 10, 10));
    note(name, { bytesPerMove: await driver.call("bytes") });
  }
  return all;
}
