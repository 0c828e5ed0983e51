import { existsSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { UsageError } from "../src/cli/arguments.ts";
import { idOf } from "../src/cli/games.ts";
import type { LoadtestOptions } from "../src/cli/loadtest.ts";
import { onStop } from "../src/cli/signals.ts";
import { withOptionsOf } from "../src/cli/terms.ts";
import { resolveTerms } from "../src/engine/terms.ts";
import { roomsAtHand } from "./swarm/games.ts";
import { reportPage } from "./swarm/page.ts";
import type { Span } from "./swarm/report.ts";
import { swarm } from "./swarm/swarm.ts";
import { givenServer, ownServer } from "./swarm/target.ts";
import { progressLine, reportText } from "./swarm/text.ts";

/** For a process's own files, and for the HTTP connections of those who are joining. */
const SPARE_FILES = 500;
/** Where progress cannot redraw itself, it is written once in so many seconds. */
const LOGGED_EVERY = 10;

/** Refuses now what would otherwise fail only during the run, or after it. */
async function checkOptions(options: LoadtestOptions): Promise<void> {
  const { url, game, games, seats, rules, html, cpuProf, databaseUrl, drivers } = options;
  for (const file of [html, cpuProf]) {
    if (file && !existsSync(dirname(file))) throw new UsageError(`There is no folder for ${file}.`);
  }
  if (url && (cpuProf || databaseUrl)) {
    throw new UsageError("--cpu-prof and --database-url are for a server that the test starts.");
  }
  const system = process.report.getReport() as { userLimits?: { open_files: { soft: unknown } } };
  const files = Number(system.userLimits?.open_files.soft);
  const needed = Math.ceil(Math.max(...options.players) / (url ? drivers : 1)) + SPARE_FILES;
  if (needed > files) {
    throw new UsageError(`A process needs ${needed} open files, and "ulimit -n" allows ${files}.`);
  }
  for (const room of await roomsAtHand(games)) {
    if (game === undefined ? url : idOf(room) !== game) continue;
    await withOptionsOf(room, () => resolveTerms(room.game, { seats, rules }));
  }
}

function showProgress(): (span: Span) => void {
  let [spans, errors] = [0, 0];
  return (span) => {
    errors += span.errors;
    const line = progressLine(span, errors);
    if (process.stderr.isTTY) process.stderr.write(`\x1b[K${line}\r`);
    else if (++spans % LOGGED_EVERY === 0) process.stderr.write(`${line}\n`);
  };
}

/** Carries out `facedown loadtest`. */
export async function loadtest(given: LoadtestOptions): Promise<void> {
  // No id has a dot or a slash.
  const isPath = given.games === undefined && /[./\\]/.test(given.game ?? "");
  const options = isPath ? { ...given, game: undefined, games: given.game } : given;
  await checkOptions(options);
  const target = await (options.url
    ? givenServer(options.url, process.env.OPERATOR_TOKEN)
    : ownServer(options));
  onStop(() => void target.stop().then(() => process.exit(1)));
  const report = await swarm(target, options, showProgress()).finally(target.stop);
  if (process.stderr.isTTY) process.stderr.write("\x1b[K");
  process.stdout.write(options.json ? `${JSON.stringify(report, null, 2)}\n` : reportText(report));
  if (options.html) writeFileSync(options.html, reportPage(report));
  process.exitCode = report.failures.length === 0 ? 0 : 1;
}
