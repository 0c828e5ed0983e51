import { readFile, writeFile } from "node:fs/promises";
import { Command } from "commander";
import type { MatchFile } from "../replay/match-file.ts";
import type { Revision } from "../replay/steps.ts";
import type { Viewer } from "../state/classes.ts";
import { gamesOption, UsageError, wholeNumber } from "./arguments.ts";
import { withStore } from "./database.ts";
import { type Bundled, idOf, loadRooms } from "./games.ts";

interface Options {
  games?: string;
  seat?: number;
  from?: number;
  to?: number;
}

/** JSON leaves some controls as they are, and a player's name must not steer the terminal. */
const printable = (text: string) =>
  text.replace(
    /[\p{Cc}\p{Bidi_Control}]/gu,
    (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );

const isFields = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null;

/** What differs between two views, as `path = value`. A list of plain values is one value. */
function changes(before: unknown, after: unknown, path = ""): string[] {
  const json = JSON.stringify(after);
  if (JSON.stringify(before) === json) return [];
  const flat = Array.isArray(after) && !after.some(isFields);
  if (!isFields(before) || !isFields(after) || flat) return [`${path} = ${json ?? "(none)"}`];
  return Object.keys({ ...before, ...after }).flatMap((key) =>
    changes(before[key], after[key], path ? `${path}.${key}` : key),
  );
}

/** Only views and events are printed. An input may be a secret, such as a sealed choice. */
function* playBack(revisions: Iterable<Revision>, viewer: Viewer, from: number, to: number) {
  let before = {};
  for (const { match, step } of revisions) {
    if (match.state.step < from) continue;
    const { step: number, ...view } = match.sentView(viewer);
    yield `Step ${number}`;
    for (const { type, ...fields } of step ? match.events(step, viewer) : []) {
      yield `  * ${type} ${JSON.stringify(fields)}`;
    }
    for (const change of changes(before, view)) yield `  ${change}`;
    if (number === to) return;
    before = view;
  }
}

async function exportMatch(id: string, path: string | undefined): Promise<void> {
  const { linesOf } = await import("../replay/match-file.ts");
  await withStore("read", async (store) => {
    const row = await store.match(id);
    if (!row) throw new Error(`There is no match ${JSON.stringify(id)}.`);
    const lines: string[] = [];
    for await (const line of linesOf(store, row)) lines.push(line);
    if (path === undefined) return console.log(lines.join("\n"));
    // It holds the seed, and so every secret of the match.
    await writeFile(path, `${lines.join("\n")}\n`, { mode: 0o600, flag: "wx" }).catch((error) => {
      throw error.code === "EEXIST" ? new Error(`${path} exists already. Name a new file.`) : error;
    });
    console.log(`Wrote ${lines.length - 1} steps to ${path}.`);
  });
}

async function open(bundled: Bundled, path: string, games: string | undefined) {
  const { readMatchFile, revisionsOf } = await import("../replay/match-file.ts");
  const file = readMatchFile(await readFile(path));
  const room = (await loadRooms(bundled, games)).find((each) => idOf(each) === file.game);
  if (room) return { file, revisions: revisionsOf(room.game, file) };
  const game = printable(JSON.stringify(file.game));
  throw new Error(`The file is of the game ${game}, which is not loaded. Give --games.`);
}

function check(file: MatchFile, revisions: Iterable<Revision>): string {
  let ending = "It is not over.";
  for (const { match } of revisions) {
    if (!match.result) continue;
    const { winners, reason } = match.result;
    const won = winners.map((seat) => `seat ${seat}`).join(" and ") || "nobody";
    ending = `It is over (${reason}), and ${won} won.`;
  }
  return `Match ${file.id} of ${file.game} is sound: ${file.steps} steps. ${ending}`;
}

/** `facedown replay`. */
export function replayCommand(bundled: Bundled): Command {
  const replay = new Command("replay")
    .description("export, check or play back a match")
    .exitOverride();
  replay
    .command("export")
    .description("write a match in the database to a file, with all its secrets")
    .argument("<match>", "the match's id")
    .argument("[file]", "a new file to write (default: standard output)")
    .action(exportMatch);
  replay
    .command("check")
    .description("replay a file by the rules, and check each step against its checksum")
    .argument("<file>", "a file from replay export")
    .addOption(gamesOption())
    .action(async (path: string, { games }: Options) => {
      const { file, revisions } = await open(bundled, path, games);
      console.log(check(file, revisions));
    });
  replay
    .command("play")
    .description("print each step of a file as one viewer saw it")
    .argument("<file>", "a file from replay export")
    .addOption(gamesOption())
    .option(
      "--seat <number>",
      "see it from this seat, counting from 0 (default: a spectator)",
      wholeNumber(0),
    )
    .option("--from <step>", "the first step to print", wholeNumber(0))
    .option("--to <step>", "the last step to print", wholeNumber(0))
    .action(async (path: string, { games, seat, from = 0, to = Infinity }: Options) => {
      const { file, revisions } = await open(bundled, path, games);
      const lastSeat = file.origin.terms.seats - 1;
      if ((seat ?? 0) > lastSeat) throw new UsageError(`--seat: must be from 0 to ${lastSeat}.`);
      const last = Math.min(to, file.steps);
      if (from > last) throw new UsageError(`--from: must be from 0 to ${last}.`);
      for (const line of playBack(revisions, seat ?? null, from, to)) console.log(printable(line));
    });
  return replay;
}
