import { randomBytes, randomUUID } from "node:crypto";
import { ErrorCode, ServerError } from "@colyseus/core";
import { randomSeed } from "../engine/chance.ts";
import type { Game } from "../engine/definition.ts";
import { Match } from "../engine/match.ts";
import { DamagedLogError, NewerRulesError, type Scene, Timeline } from "../store/timeline.ts";
import type { MatchRow } from "../store/write.ts";
import type { Host } from "./host.ts";
import type { Binding } from "./journal.ts";
import type { CreateOptions, Hosting } from "./options.ts";
import { summaryColumns } from "./summary.ts";

/** A match that a room is about to host. */
export interface Loaded {
  binding: Binding;
  scene: Scene;
  /** What delayed spectators are shown now, and then the steps that they have yet to be. */
  past: Scene[];
}

/** A match that failed to load is tried again this much later: the fault may be in a deploy. */
const RETRY_MS = 600_000;

/** Makes a new match. It is stored with the first thing that happens to it. */
export function newMatch(host: Host, game: Game, { terms, hosting }: CreateOptions): Loaded {
  const match = new Match(game, { seed: randomSeed(), terms, version: game.version });
  // The id of a private match is its invitation, so it must not be guessable either.
  const heading = { id: randomBytes(10).toString("hex"), createdAt: Date.now(), hosting };
  const began = host.pulse.now();
  const lease = randomUUID();
  const unstored: MatchRow = {
    id: heading.id,
    game: game.spec.id,
    origin: JSON.stringify(match.origin),
    hosting: JSON.stringify(hosting),
    private: hosting.private ? 1 : 0,
    created_at: heading.createdAt,
    began,
    ...summaryColumns(heading, match),
    host: host.pulse.host,
    lease,
    wake: null,
  };
  const scene = { match, at: heading.createdAt };
  return { binding: { ...heading, began, lease, unstored }, scene, past: [scene] };
}

async function replay(host: Host, game: Game, row: MatchRow, lease: string): Promise<Loaded> {
  const timeline = new Timeline(host.store, game, row);
  const hosting: Hosting = JSON.parse(row.hosting);
  const steps = await timeline.steps();
  const delay = hosting.spectatorDelay * 1000;
  let scene = await timeline.seek(delay > 0 ? await timeline.steps(Date.now() - delay) : steps);
  const past = [scene];
  for await (scene of timeline.after(scene.match, steps)) past.push(scene);
  const binding = { id: row.id, createdAt: row.created_at, hosting, began: row.began, lease };
  return { binding, scene, past };
}

/** Takes a stored match over and replays it. Throws if it is missing or damaged. */
export async function loadMatch(host: Host, game: Game, id: string): Promise<Loaded> {
  const lease = randomUUID();
  const row = await host.store.claim(id, host.pulse.host, lease);
  if (!row) throw new Error(`There is no match ${id}`);
  try {
    return await replay(host, game, row, lease);
  } catch (error) {
    host.log.error({ err: error, match: id }, "A match could not be loaded");
    const wake = row.status === "over" ? null : host.pulse.now() + RETRY_MS;
    await host.store.write({ match: id, lease, change: { host: null, lease: null, wake } });
    // Trying again helps only if it was the store that failed.
    if (error instanceof DamagedLogError || error instanceof NewerRulesError)
      throw new ServerError(ErrorCode.APPLICATION_ERROR, error.message);
    throw new ServerError(
      ErrorCode.MATCHMAKE_UNHANDLED,
      `Match ${id} could not be loaded. Try again.`,
    );
  }
}
