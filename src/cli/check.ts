import { existsSync, readdirSync } from "node:fs";
import { Command, Option } from "commander";
import type { GameRoomClass } from "../room/game-room.ts";
import type { CheckOptions, Report } from "../testing/index.ts";
import { gamesOption, jsonObject, positive, prose, shellQuote, wholeNumber } from "./arguments.ts";
import { type Bundled, chooseRooms, idOf } from "./games.ts";
import { withOptionsOf } from "./terms.ts";

interface Options {
  games?: string;
  seed?: number;
  effort?: number;
  strict?: boolean;
  rules?: Record<string, unknown>[];
  seats?: number;
  rounds?: number;
  golden?: string;
  writeGolden?: boolean;
  json?: boolean;
}

const GOLDEN = "test/golden";

function goldenOf(id: string, { golden, writeGolden: write }: Options): CheckOptions["golden"] {
  const recorded = () =>
    existsSync(GOLDEN) && readdirSync(GOLDEN).some((name) => name.startsWith(`${id}.v`));
  return golden || write || recorded() ? { folder: golden ?? GOLDEN, write } : undefined;
}

async function optionsFor(room: GameRoomClass, options: Options): Promise<CheckOptions> {
  const { seed, effort, strict, rounds, seats, rules } = options;
  const variants = rules || seats ? (rules ?? [{}]).map((each) => ({ rules: each, seats })) : [];
  const { resolveTerms } = await import("../engine/terms.ts");
  await withOptionsOf(room, () => variants.map((variant) => resolveTerms(room.game, variant)));
  const given = { seed, effort, strict, rounds, golden: goldenOf(idOf(room), options) };
  const set = Object.entries(given).filter(([, value]) => value !== undefined);
  return { ...Object.fromEntries(set), ...(variants.length > 0 && { variants }) };
}

/** A seed names a match only under the same games and options, so a repeat must carry them. */
function repeatable(report: Report, path: string | undefined, options: Options): Report {
  const { effort, seats, rounds, golden, rules = [] } = options;
  const words = [
    ...Object.entries({ games: path, effort, seats, rounds, golden }),
    ...rules.map((each) => ["rules", JSON.stringify(each)]),
  ].flatMap(([name, value]) =>
    value === undefined ? [] : [`--${name}`, shellQuote(String(value))],
  );
  const failures = report.failures.map((failure) => ({
    ...failure,
    command: [failure.command, ...words].join(" "),
  }));
  return { ...report, failures };
}

async function check(bundled: Bundled, game: string | undefined, options: Options): Promise<void> {
  const rooms = await chooseRooms(bundled, game, options.games);
  const path = options.games ?? (rooms.some((room) => idOf(room) === game) ? undefined : game);
  const { checkGame, reportText } = await import("../testing/index.ts");
  const reports: Report[] = [];
  for (const room of rooms) {
    const report = await checkGame(room, await optionsFor(room, options));
    if (options.writeGolden && report.ok) {
      report.notes.push(`Its golden playthrough was written to ${options.golden ?? GOLDEN}.`);
    }
    const shown = repeatable(report, path, options);
    reports.push(shown);
    if (!options.json) console.log(reportText(shown));
  }
  if (options.json) console.log(JSON.stringify(reports, null, 2));
  if (!reports.every(({ ok }) => ok)) process.exitCode = 1;
}

/** `facedown check`. */
export function checkCommand(bundled: Bundled): Command {
  const moreRules = (text: string, earlier: object[] = []) => [...earlier, jsonObject(text)];
  return new Command("check")
    .summary("play games many times, and check their rules and that their secrets are kept")
    .description(
      prose(`
        Plays each game many times, and checks that its rules are sound and that its secrets are
        kept. Each failure ends with the command that repeats it. A pass lists what was tested,
        and what each reveal tells.

        To set an option of the checks that has no flag, such as secretMoves or fixedSecrets, put
        it in "static checks" on the room class.`),
    )
    .argument(
      "[game]",
      "a game's id, or a path as for --games if it has a dot or a slash (default: every game)",
    )
    .addOption(gamesOption())
    .option(
      "--strict",
      "search for longer, and play every set of rule options at every number of seats; use it " +
        "in CI",
    )
    .option(
      "--seed <number>",
      "play only the match that a failure named, or with --strict start from it",
      wholeNumber(),
    )
    .option("--effort <times>", "multiply the number of matches by this", positive)
    .option(
      "--rules <json>",
      "rule options to play under, in place of a spread of the game's; repeat it for more sets",
      moreRules,
    )
    .option("--seats <number>", "play at this many seats only", wholeNumber())
    .option("--rounds <number>", "how many rounds to play in a game that has no end", wholeNumber())
    .option(
      "--golden <folder>",
      `the folder of golden playthroughs (default: ${GOLDEN}, if it has any)`,
    )
    .addOption(
      new Option(
        "--write-golden",
        "record the golden playthrough of the game's current version",
      ).conflicts("seed"),
    )
    .option("--json", "print the reports as JSON")
    .action((game: string | undefined, options: Options) => check(bundled, game, options));
}
