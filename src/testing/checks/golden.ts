import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { coverageOf } from "../../engine/coverage.ts";
import type { Game } from "../../engine/definition.ts";
import type { Origin } from "../../engine/match.ts";
import { resolveTerms } from "../../engine/terms.ts";
import { thrown } from "./difference.ts";
import type { Subject } from "./options.ts";
import { play } from "./play.ts";
import type { Finding } from "./report.ts";
import { Trace } from "./trace.ts";

const SEEDS = [1, 2, 3];
const MAX_STEPS = 120;
const ARROW = " => ";

const fileOf = (folder: string, { spec }: Game, version: number) =>
  join(folder, `${spec.id}.v${version}.txt`);

/** What the last step of a trace came to: the stored checksum, the phase and the events' types. */
function outcome({ match, frames, fault }: Trace): string {
  if (fault) return fault.message;
  const types = frames.at(-1)?.step.events.map(({ event }) => event.type) ?? [];
  return [(match.checksum >>> 0).toString(16), match.state.phase, ...new Set(types)].join(" ");
}

/** Records this version's playthrough: a line for each match, and then one for each step. */
export async function writeGolden(subject: Subject, folder: string): Promise<void> {
  const { game } = subject;
  const lines: string[] = [];
  for (const seed of SEEDS) {
    const { frames, ...played } = await play(subject, seed);
    const origin = { ...played.origin, coverage: coverageOf(game) };
    const again = new Trace(game, origin);
    const everyone = 2 ** origin.terms.seats - 1;
    lines.push(JSON.stringify(origin));
    for (const { entry } of frames.slice(0, MAX_STEPS)) {
      again.add(entry);
      const stored = [entry.time, entry.connected & everyone, entry.input];
      lines.push(JSON.stringify(stored) + ARROW + outcome(again));
    }
  }
  mkdirSync(folder, { recursive: true });
  writeFileSync(fileOf(folder, game, game.version), `${lines.join("\n")}\n`);
}

/** Replays the inputs in a file, and says where it comes out differently. */
function compare(game: Game, file: string): string | undefined {
  const lines = readFileSync(file, "utf8").split("\n");
  let trace: Trace | undefined;
  for (const [at, line] of lines.map((text) => text.trim()).entries()) {
    const place = `${file}:${at + 1}`;
    try {
      if (line.startsWith("{")) {
        const origin: Origin = JSON.parse(line);
        trace = new Trace(game, { ...origin, terms: resolveTerms(game, origin.terms) });
      } else if (line !== "") {
        const split = line.lastIndexOf(ARROW);
        if (!trace || split < 0) return `${place} is not a line of a playthrough`;
        const [time, connected, input] = JSON.parse(line.slice(0, split));
        const was = line.slice(split + ARROW.length);
        const now = trace.add({ time, connected, input })?.message ?? outcome(trace);
        if (now === was) continue;
        const advice =
          "Raise the game's version. Then keep the old behaviour for this one, or write `migrate` and delete this file";
        return `${place} came to "${was}", and now comes to "${now}". ${advice}`;
      }
    } catch (error) {
      return `${place} cannot be read: ${thrown(error)}`;
    }
  }
  return trace?.frames.length ? undefined : `${file} holds no playthrough`;
}

/** This version has a playthrough, and it and those of earlier versions still play the same. */
export function checkGolden(game: Game, folder: string): Finding | undefined {
  for (let version = game.version; version > 0; version--) {
    const file = fileOf(folder, game, version);
    const missing = version === game.version ? `${file} has not been written yet` : undefined;
    const message = existsSync(file) ? compare(game, file) : missing;
    if (message) return { check: "golden", message, step: 0 };
  }
  return undefined;
}
