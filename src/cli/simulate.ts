import { existsSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { Command } from "commander";
import type { SimulateOptions } from "../simulate/index.ts";
import { gamesOption, jsonObject, UsageError, wholeNumber } from "./arguments.ts";
import { type Bundled, chooseRoom } from "./games.ts";
import { progressBar } from "./progress.ts";
import { withOptionsOf } from "./terms.ts";

interface Options extends SimulateOptions {
  games?: string;
  json?: boolean;
  html?: string;
}

async function play(bundled: Bundled, game: string | undefined, options: Options): Promise<void> {
  const { games, json, html, ...asked } = options;
  // Check this first, rather than fail after an hour of matches.
  if (html && !existsSync(dirname(html))) {
    throw new UsageError(`There is no folder ${dirname(html)} for --html.`);
  }
  const room = await chooseRoom(bundled, game, games, "simulate");
  const { simulate, simulationPage, simulationText } = await import("../simulate/index.ts");
  const onProgress = progressBar(process.stderr);
  const found = await withOptionsOf(room, () => simulate(room, { ...asked, onProgress }));
  process.stdout.write(json ? `${JSON.stringify(found, null, 2)}\n` : simulationText(found));
  if (html) writeFileSync(html, simulationPage(found));
}

/** `facedown simulate`: runs `simulate` on one game, and prints text or JSON. */
export function simulateCommand(bundled: Bundled): Command {
  return new Command("simulate")
    .description("play many matches between bots, and report who wins and what happens")
    .argument("[game]", "a game's id, or a path as for --games; optional if there is only one game")
    .addOption(gamesOption())
    .option("-n, --matches <number>", "how many matches to play (default: 1000)", wholeNumber())
    .option(
      "--bots <names>",
      "a bot for each seat, such as normal,random; the last one fills the remaining seats " +
        "(default: the game's first bot, then random)",
      (names) => names.split(","),
    )
    .option("--seats <number>", "how many seats each match has", wholeNumber())
    .option("--rules <json>", "the rule options of each match", jsonObject)
    .option("--seed <text>", "the same seed gives the same matches (default: 1)")
    .option("--rounds <number>", "stop each match after this many rounds", wholeNumber())
    .option("--no-rotate", "keep each bot in one seat for all matches")
    .option("--json", "print the result as JSON")
    .option("--html <file>", "also write the result as a page with charts")
    .action((game: string | undefined, options: Options) => play(bundled, game, options));
}
