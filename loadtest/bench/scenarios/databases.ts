import { startPostgres } from "../../services/postgres.ts";
import { startRedis } from "../../services/redis.ts";
import { type Bench, progress } from "../bench.ts";
import { type Figure, figures } from "../figures.ts";
import { costOf } from "./play.ts";

/** The CPU for a move on SQLite, and on PostgreSQL with one process and with two. */
export async function databases(bench: Bench): Promise<Figure[]> {
  const { matches = 200, seconds = 3, rounds, warmUp } = bench.options;
  const { all, note } = figures({
    serverCpuPerMove: "Facedown's CPU µs a move",
    servicesCpuPerMove: "PostgreSQL's and Redis's",
    databaseMovesPerSecond: "Moves a second",
  });
  const [postgres, redis] = [bench.own(await startPostgres()), bench.own(await startRedis())];
  const shared = await postgres.database();
  const setups = {
    SQLite: [await bench.contender("facedown", await bench.newDatabase())],
    "PostgreSQL, 1 process": [await bench.contender("facedown", await postgres.database())],
    "PostgreSQL, 2 processes": [
      await bench.contender("facedown", shared, redis.url),
      await bench.contender("facedown", shared, redis.url),
    ],
  };
  for (const [name, processes] of Object.entries(setups)) {
    progress(`databases: warming ${name} up`);
    for (const { seat, driver } of processes) {
      await seat(Math.ceil(matches / processes.length));
      await driver.call("stagger");
      await driver.call("flatOut", warmUp);
    }
  }
  for (let round = 1; round <= rounds; round++) {
    progress(`databases: round ${round} of ${rounds}`);
    for (const [name, processes] of Object.entries(setups)) {
      const before = postgres.cpu() + redis.cpu();
      const costs = await Promise.all(
        processes.map((one) => costOf(one, () => one.driver.call("flatOut", seconds))),
      );
      const moves = costs.reduce((sum, { result }) => sum + result, 0);
      note(name, {
        serverCpuPerMove: costs.reduce((sum, { cpu }) => sum + cpu, 0) / moves,
        servicesCpuPerMove:
          name === "SQLite" ? undefined : (postgres.cpu() + redis.cpu() - before) / moves,
        databaseMovesPerSecond: moves / Math.max(...costs.map((cost) => cost.seconds)),
      });
    }
  }
  return all;
}
