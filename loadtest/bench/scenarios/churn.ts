import { mkdir } from "node:fs/promises";
import { resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { LoadtestOptions } from "../../../src/cli/loadtest.ts";
import { swarm } from "../../swarm/swarm.ts";
import { ownServer } from "../../swarm/target.ts";
import { findingsOf, verdictOf } from "../../swarm/text.ts";
import { type Bench, progress } from "../bench.ts";
import { type Figure, figures } from "../figures.ts";

/** Longer than an empty room stays loaded. */
const SETTLE_MS = 12_000;

/** The heap of an empty server, before and after each part of a run in which players come and go. */
export async function churn(bench: Bench): Promise<Figure[]> {
  const { seconds = 900, rounds, warmUp, players, game, heapSnapshots } = bench.options;
  const { all, note } = figures({
    churnJoins: "Joins",
    churnMoves: "Moves",
    churnHeapMegabytes: "MB of heap after",
    churnResidentMegabytes: "MB resident after",
  });
  const databaseUrl = bench.options.databaseUrl ?? (await bench.newDatabase());
  const target = bench.own(await ownServer({ databaseUrl }));
  const options: Omit<LoadtestOptions, "seconds" | "seed"> = {
    game,
    players: [players],
    ramp: 1,
    think: 200,
    drops: 2,
    drivers: 1,
    mostMoves: 20,
    newcomers: true,
    pace: 0.2,
    checkEvery: 10,
    maxErrors: 0,
  };
  // The run begins once every path has been compiled, as compiled code is on the heap too.
  const parts = [warmUp * 20, ...Array.from({ length: rounds }, () => seconds / rounds)];
  for (const [at, length] of parts.entries()) {
    const name = at === 0 ? "warm-up" : `part ${at}`;
    progress(`churn: ${name}, ${length} s`);
    const report = await swarm(target, { ...options, seconds: length, seed: name });
    if (report.failures.length > 0) {
      throw new Error([verdictOf(report), ...findingsOf(report)].join("\n"));
    }
    await sleep(SETTLE_MS);
    const { heap, resident } = await target.own.call("collected");
    note(name, {
      churnJoins: report.joins,
      churnMoves: report.moves,
      churnHeapMegabytes: heap / 2 ** 20,
      churnResidentMegabytes: resident / 2 ** 20,
    });
    if (!heapSnapshots) continue;
    await mkdir(heapSnapshots, { recursive: true });
    await target.own.call("saveHeap", resolve(heapSnapshots, `churn-${at}.heapsnapshot`));
  }
  return all;
}
