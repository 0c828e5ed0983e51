import { z } from "zod";
import type { Game } from "../engine/definition.ts";
import { parseOptions } from "../engine/terms.ts";
import { decodeText } from "../protocol/text-file.ts";
import type { Store } from "../store/store.ts";
import type { Entry, MatchRow } from "../store/write.ts";
import { beginningOf, ReplayError, type Revision, replayEntry } from "./steps.ts";

const FORMAT = "facedown-match";
/** Version 1 is the same, but has no seeds in its inputs, and no coverage or start in its origin. */
const VERSION = 2;
const PAGE = 500;

/**
 * A match file is JSON Lines, in UTF-8 or in UTF-16 with a byte order mark. Blank lines and unknown
 * fields are ignored. The first line has these fields, with `"facedown-match"` as its `format` and
 * 2 as its `version`. Version 1 is read too.
 */
const headSchema = z.object({
  /** The match's id. */
  id: z.string().regex(/^\w{1,64}$/, "must be a match's id"),
  /** The game's id. */
  game: z.string(),
  /** In epoch milliseconds. */
  createdAt: z.int(),
  /** How many lines follow. */
  steps: z.int().min(0),
  /**
   * The `seed`, the `terms`, the `version` of the rules, the fields that checksums cover, and after
   * a migration the position to `start` from.
   */
  origin: z.looseObject({
    seed: z.union([z.string(), z.number()]),
    version: z.int(),
    terms: z.looseObject({ seats: z.int().min(1).max(30) }),
  }),
});

/** Each further line is one step. */
const stepSchema = z.object({
  /** Its number, from 1. */
  step: z.int(),
  /** When it was made, in epoch milliseconds. */
  at: z.int(),
  /** The same, in milliseconds of the match's own time, which stands still during an outage. */
  time: z.int(),
  /** A bit for each seat that was connected. */
  connected: z.int(),
  /** The checksum of the position after it. */
  checksum: z.int(),
  /**
   * Such as `{"type":"move","seat":0,"name":"bet","args":{}}`. One that used `chance` has the
   * `seed` that it drew from.
   */
  input: z.looseObject({ type: z.string() }),
});

/** A match as a file holds it: all of it, secrets included. */
export interface MatchFile extends z.output<typeof headSchema> {
  entries: Entry[];
}

/** A damaged column is written as the text that it holds, for the operator to look at. */
function stored(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return json;
  }
}

/** A stored match as lines of JSON: a head, then each input. A damaged match is written as it is. */
export async function* linesOf(store: Store, row: MatchRow): AsyncGenerator<string> {
  const { id, game, created_at: createdAt } = row;
  const steps = await store.lastStep(id);
  const origin = stored(row.origin);
  yield JSON.stringify({ format: FORMAT, version: VERSION, id, game, createdAt, steps, origin });
  for (let from = 1; from <= steps; ) {
    const entries = await store.entries(id, from, PAGE);
    for (const { step, at, time, connected, checksum, input } of entries) {
      if (step > steps) return;
      yield JSON.stringify({ step, at, time, connected, checksum, input: stored(input) });
    }
    from = (entries.at(-1)?.step ?? steps) + 1;
  }
}

function readHead(head: unknown): z.output<typeof headSchema> {
  const { format, version } = (head ?? {}) as Record<string, unknown>;
  if (format !== FORMAT) throw new Error(`it does not begin a match file ("format":"${FORMAT}")`);
  if (version === 1 || version === VERSION) return parseOptions(headSchema, head);
  throw new Error(
    `the format is version ${JSON.stringify(version)}, and this reads 1 and ${VERSION}`,
  );
}

/** Reads a match file. Throws, naming the line, on one that is malformed. */
export function readMatchFile(bytes: Uint8Array): MatchFile {
  let file: MatchFile | undefined;
  for (const [at, line] of decodeText(bytes, "The file")
    .split(/\r\n?|\n/)
    .entries()) {
    if (line.trim() === "") continue;
    try {
      const value: unknown = JSON.parse(line.trim());
      if (file) {
        const { input, ...entry } = parseOptions(stepSchema, value);
        file.entries.push({ ...entry, match: file.id, input: JSON.stringify(input) });
      } else file = { ...readHead(value), entries: [] };
    } catch (error) {
      const problem = error instanceof SyntaxError ? "it is not JSON" : (error as Error).message;
      throw new Error(`Line ${at + 1}: ${problem}.`);
    }
  }
  if (!file) throw new Error("The file is empty.");
  return file;
}

/** Plays a file by a game's rules: its start, then each step. Throws at the first that is wrong. */
export function* revisionsOf(game: Game, { id, origin, createdAt, steps, entries }: MatchFile) {
  const { empty, start } = beginningOf(id, game, JSON.stringify(origin));
  let revision: Revision = { match: start, at: createdAt };
  yield { ...revision, match: empty };
  for (const entry of entries.slice(start.state.step)) {
    revision = replayEntry(revision.match, entry);
    yield revision;
  }
  if (entries.length !== steps) {
    throw new ReplayError(id, `it should have ${steps} steps, and has ${entries.length}`);
  }
}
