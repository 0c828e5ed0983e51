import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Command, InvalidArgumentError } from "commander";
import { rooms } from "../../rooms/index.ts";
import { whole } from "../../src/cli/arguments.ts";
import { MOMENTS } from "./moments.ts";
import { oneServer } from "./servers.ts";
import { type Report, soak } from "./soak.ts";

const playable = rooms.filter(({ game }) => game.spec.turnBased);

function roomsNamed(text: string) {
  return text.split(",").map((id) => {
    const room = playable.find(({ game }) => game.spec.id === id.trim());
    if (room) return room;
    const known = playable.map(({ game }) => game.spec.id).join(", ");
    throw new InvalidArgumentError(`There is no game "${id}". There are: ${known}.`);
  });
}

function describe(report: Report): string[] {
  const { kills, matches, unfinished, ledgerEntries, acknowledged, lost, doubled } = report;
  const where = MOMENTS.map((moment) => `${kills.filter((at) => at === moment).length} ${moment}`);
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
  const { kills, seed, games, mostMoves, seconds } = new Command("soak")
    .description("kill a server again and again under play, and check that nothing is lost")
    .option("--kills <n>", "how often to kill it", whole(1, 10_000), 10)
    .option("--seed <text>", "for the kills and the players' choices", "1")
    .option("--games <a,b>", "which games to play (default: all that have turns)", roomsNamed)
    .option("--most-moves <n>", "a player resigns after this many", whole(1, 100_000), 500)
    .option("--seconds <n>", "fail after this long (default: 180 + 20 a kill)", whole(1, 86_400))
    .parse()
    .opts();
  const folder = await mkdtemp(join(tmpdir(), "facedown-soak-"));
  try {
    const servers = await oneServer(script, folder);
    const plan = { rooms: games ?? playable, kills, seed, mostMoves };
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
