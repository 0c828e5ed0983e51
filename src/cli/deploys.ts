import { Command } from "commander";
import type { Trial } from "../replay/preflight.ts";
import { gamesOption, prose, UsageError, wholeNumber } from "./arguments.ts";
import { withStore } from "./database.ts";
import { type Bundled, loadRooms } from "./games.ts";
import { progressBar, progressLines } from "./progress.ts";

const MAX_LISTED = 5;

const count = (matches: number, kind: string) =>
  `${matches} ${kind} match${matches === 1 ? "" : "es"}`;

function describe({ game, finished, tried, migrated, failures }: Trial, causes: boolean): string[] {
  const all = count(tried, finished ? "finished" : "unfinished");
  if (failures.length === 0) {
    const fate = finished ? "can be replayed" : "would go on";
    return [`${game}: ${all} ${fate}${migrated > 0 ? `, ${migrated} through "migrate"` : ""}.`];
  }
  const fate = finished ? "could no longer be replayed" : "would be held";
  const earliest = failures.toSorted((a, b) => (a.error.step ?? 0) - (b.error.step ?? 0));
  const lines = earliest.slice(0, MAX_LISTED).map(({ match, error: { problem, cause } }) => {
    const words = causes && cause instanceof Error ? ` (${cause.message})` : "";
    return `  ${match}: ${problem}${words}`;
  });
  if (failures.length > MAX_LISTED) lines.push(`  and ${failures.length - MAX_LISTED} more`);
  return [`${game}: ${failures.length} of ${all} ${fate}.`, ...lines];
}

/** `facedown preflight`. */
export function preflightCommand(bundled: Bundled): Command {
  return new Command("preflight")
    .summary("try the stored matches under new rules, and fail if any would be held")
    .description(
      prose(`
        Replays the matches in the database of DATABASE_URL under the rules that you are about to
        deploy, and fails if an unfinished match would be held. It tries every unfinished match
        and a sample of the finished ones, and changes nothing.`),
    )
    .addOption(gamesOption())
    .option(
      "--sample <count>",
      "how many finished matches of each game to try",
      wholeNumber(0),
      100,
    )
    .option("--causes", "also print what the rules threw, which could name a hidden card")
    .action(async (options: { games?: string; sample: number; causes?: boolean }) => {
      const games = (await loadRooms(bundled, options.games)).map(({ game }) => game);
      const { preflight } = await import("../replay/preflight.ts");
      const progress = (process.stderr.isTTY ? progressBar : progressLines)(process.stderr);
      const trials = await withStore("read", (store) =>
        preflight(store, games, options.sample, progress),
      );
      for (const trial of trials) console.log(describe(trial, options.causes === true).join("\n"));
      const held = trials.flatMap(({ finished, failures }) => (finished ? [] : failures));
      if (held.length > 0) throw new Error(`${count(held.length, "unfinished")} would be held.`);
      console.log("No match would be held.");
    });
}

/** `facedown void`. */
export function voidCommand(): Command {
  return new Command("void")
    .description("close held matches for good, and pay their chips back")
    .argument("[match...]", "the ids of held matches")
    .option("--game <id>", "void every held match of this game")
    .action(async (ids: string[], { game }: { game?: string }) => {
      if (ids.length > 0 === (game !== undefined))
        throw new UsageError("Give either ids or --game.");
      const { voidMatch } = await import("../runner/hold.ts");
      const { heldMatches } = await import("../store/listings.ts");
      await withStore("write", async (store) => {
        const matches = game === undefined ? ids : await heldMatches(store.db, game);
        if (matches.length === 0) throw new Error(`No match of ${JSON.stringify(game)} is held.`);
        for (const id of matches) {
          console.log(
            `Match ${id} is void, and ${await voidMatch(store, id)} chips were paid back.`,
          );
        }
      });
    });
}
