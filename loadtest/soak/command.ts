import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Command, InvalidArgumentError } from "commander";
import { seededChance } from "facedown";
import { rooms } from "../../rooms/index.ts";
import { wholeNumber } from "../../src/cli/arguments.ts";
import { startCluster } from "./cluster.ts";
import { FAULTS, type Fault, withFaults } from "./faults.ts";
import { oneServer } from "./servers.ts";
import { type Report, soak } from "./soak.ts";

const CLUSTER_SIZE = 3;
const playable = rooms.filter(({ game }) => game.spec.turnBased);

function roomsNamed(text: string) {
  return text.split(",").map((id) => {
    const room = playable.find(({ game }) => game.spec.id === id.trim());
    if (room) return room;
    const known = playable.map(({ game }) => game.spec.id).join(", ");
    throw new InvalidArgumentError(`There is no game "${id}". There are: ${known}.`);
  });
}

function faultsNamed(text: string): Fault[] {
  return text.split(",").map((name) => {
    const fault = FAULTS.find((known) => known === name.trim());
    if (fault) return fault;
    throw new InvalidArgumentError(`There is no fault "${name}". There are: ${FAULTS.join(", ")}.`);
  });
}

function describe(report: Report): string[] {
  const { kills, matches, unfinished, ledgerEntries, acknowledged, lost, doubled } = report;
  const where = [...new Set(kills)]
    .sort()
    .map((how) => `${kills.filter((it) => it === how).length} ${how}`);
  const resumes = report.resumes.toSorted((one, other) => one - other);
  const seconds = (ms?: number) => (ms === undefined ? "unknown" : `${(ms / 1000).toFixed(1)} s`);
  return [
    ...report.problems,
    `${kills.length} kills: ${where.join(", ")}`,
    `${matches} matches, ${unfinished} unfinished; ${ledgerEntries} ledger entries`,
    `${acknowledged} moves acknowledged, ${lost} lost, ${doubled} doubled; ` +
      `ledger difference ${report.difference}; ` +
      `time to resume ${seconds(resumes[resumes.length >> 1])} (worst ${seconds(resumes.at(-1))})`,
  ];
}

/** Runs `npm run soak` with the process's arguments, against the server that a script starts. */
export async function runSoak(script: string): Promise<void> {
  const { kills, seed, games, mostMoves, seconds, cluster, faults, idleSeconds } = new Command(
    "soak",
  )
    .description("kill a server again and again under play, and check that nothing is lost")
    .option("--kills <n>", "how often to kill it", wholeNumber(1, 10_000), 10)
    .option("--cluster", "three processes behind nginx, on Redis and PostgreSQL")
    .option(
      "--faults <a,b>",
      `in a cluster, in turn, in place of kills: ${FAULTS.join(", ")}`,
      faultsNamed,
    )
    .option("--seed <text>", "for the kills and the players' choices", "1")
    .option("--games <a,b>", "which games to play (default: all that have turns)", roomsNamed)
    .option("--most-moves <n>", "a player resigns after this many", wholeNumber(1, 100_000), 500)
    .option(
      "--idle-seconds <n>",
      "a match must resume by then (default: 12, or 45 in a cluster)",
      wholeNumber(1, 600),
    )
    .option(
      "--seconds <n>",
      "fail after this long (default: 180 + 20 a kill)",
      wholeNumber(1, 86_400),
    )
    .parse()
    .opts();
  // By way of `exit`, which ends the programs that were started.
  for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(1));
  const folder = await mkdtemp(join(tmpdir(), "facedown-soak-"));
  const clustered = cluster || faults;
  try {
    const servers = await (clustered
      ? withFaults(
          // Rooms report each write that a fault fails, and here those are meant.
          await startCluster(script, folder, CLUSTER_SIZE, {
            LOG_LEVEL: process.env.LOG_LEVEL ?? "fatal",
          }),
          faults ?? ["kill"],
          seededChance(`faults ${seed}`),
        )
      : oneServer(script, folder));
    const plan = {
      rooms: games ?? playable,
      kills,
      seed,
      mostMoves,
      idleSeconds: idleSeconds ?? (clustered ? 45 : 12),
    };
    const report = await soak(servers, { ...plan, seconds: seconds ?? 180 + 20 * kills }).finally(
      () => servers.stop(),
    );
    console.log(describe(report).join("\n"));
    const { lost, doubled, unfinished, difference, problems } = report;
    process.exitCode = lost + doubled + unfinished + difference + problems.length === 0 ? 0 : 1;
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
  // A client that was cut off in the middle of joining would try for ever.
  process.exit();
}
