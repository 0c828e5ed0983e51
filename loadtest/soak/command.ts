import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Command, InvalidArgumentError } from "commander";
import { seededChance } from "facedown";
import { rooms } from "../../rooms/index.ts";
import { prose, wholeNumber } from "../../src/cli/arguments.ts";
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
    .description(
      prose(`
        Starts a server on loopback with a scratch database, and kills it again and again while
        five users play every game that has turns. They play for stakes where a game has them. A
        kill comes at a random moment, inside a transaction, or between a commit and its reply.

        The exit code is 0 only if every acknowledged move and action is in the log at its step,
        and the log has no others by users; every match replays from its start and is over, and
        none that had its players was abandoned; and the audit passes, each balance is what the
        logs pay, and the balances add up to what the house issued.

        The time to resume runs from a kill to the next acknowledged move in each match that it
        struck. It includes starting the server, and the clients' waits between tries.`),
    )
    .option("--kills <n>", "how many kills or other faults to cause", wholeNumber(1, 10_000), 10)
    .option("--cluster", "run three processes behind nginx, on Redis and PostgreSQL")
    .option(
      "--faults <a,b>",
      "run a cluster, and cause these faults in turn: kill, freeze (SIGSTOP until the matches " +
        "have moved), redis (an outage), postgres (a crash in a commit), drain (SIGTERM, " +
        "process by process)",
      faultsNamed,
    )
    .option(
      "--seed <text>",
      "seeds the kills and the players' choices; cards and timing still differ",
      "1",
    )
    .option("--games <a,b>", "which games to play (default: all that have turns)", roomsNamed)
    .option(
      "--most-moves <n>",
      "a player resigns after this many moves in one match",
      wholeNumber(1, 100_000),
      500,
    )
    .option(
      "--idle-seconds <n>",
      "fail if a match has no move for this long; raise it on a busy machine (default: 12, or " +
        "45 in a cluster)",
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
