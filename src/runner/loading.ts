import { coverageOf, FIRST_WORDING } from "../engine/coverage.ts";
import type { Game } from "../engine/definition.ts";
import type { Services } from "../process/services.ts";
import { refused } from "../protocol/errors.ts";
import { migrationOf, replayToEnd } from "../replay/resume.ts";
import { NewerRulesError, ReplayError, type Revision } from "../replay/steps.ts";
import { headingOf } from "../replay/summary.ts";
import { Timeline } from "../replay/timeline.ts";
import type { MatchRow } from "../store/write.ts";
import { changeOf } from "./changes.ts";
import { holdMatch, holdOf } from "./hold.ts";
import type { Change, Lease } from "./lease.ts";

/** A match that is ready to run. */
export interface Loaded {
  row: MatchRow;
  current: Revision;
  /** If the match delays its spectators: its log, and the step that they may see. */
  delayed?: { timeline: Timeline; shown: Revision } | undefined;
  /** Whether someone is likely on their way to it. */
  awaited: boolean;
}

const STORE_RETRY_MS = 2000;

async function mustWrite(lease: Lease, change: Change): Promise<void> {
  const outcome = await lease.write(change);
  if (outcome.kind === "unknown") throw outcome.error;
  if (outcome.kind !== "stored") throw new Error(`A write was ${outcome.kind}`);
}

/** Migrates a match if it needs that, and gives its row as it then is. */
async function migrated({ store, clock, log }: Services, lease: Lease, game: Game, row: MatchRow) {
  const migration = await migrationOf(store, game, row, clock.now());
  if (!migration) return row;
  const origin = JSON.stringify(migration.start.origin);
  const step = changeOf(headingOf(row), migration.start, migration);
  await mustWrite(lease, { ...step, change: { ...step.change, origin } });
  log.info({ match: row.id, game: row.game, version: game.version }, "A match was migrated");
  return { ...row, origin };
}

/** Where a match's spectators are, if it keeps them behind. */
async function delayOf({ store, heartbeat }: Services, game: Game, row: MatchRow) {
  const delay = headingOf(row).hosting.spectatorDelay * 1000;
  if (delay === 0) return undefined;
  const timeline = new Timeline(store, game, row);
  const seen = await timeline.steps(heartbeat.now() - row.began - delay);
  return { timeline, shown: await timeline.seek(seen) };
}

/** Replays a match, and lifts its hold. */
async function takeUp(services: Services, lease: Lease, game: Game, stored: MatchRow) {
  const { store, heartbeat, log } = services;
  const hold = holdOf(stored);
  const heldFor = hold ? Math.max(0, heartbeat.now() - hold.since) : 0;
  const latest = await migrated(services, lease, game, stored);
  const current = await replayToEnd(store, game, latest);
  // Time that a take-over gave back must not put the match before its last step, or bots would wait.
  const began = Math.min(stored.began + heldFor, heartbeat.now() - current.match.time);
  const row = { ...latest, began };
  const delayed = await delayOf(services, game, row);
  const { coverage: known } = current.match.origin;
  if (hold || !known) {
    // A match with no coverage has just replayed, so today's fields are those that it covers.
    const coverage = known ?? { ...coverageOf(game), wording: FIRST_WORDING };
    const origin = JSON.stringify({ ...JSON.parse(row.origin), coverage });
    await mustWrite(lease, { change: { hold: null, began, origin } });
  }
  if (hold) log.info({ match: row.id, game: row.game }, "A held match goes on");
  return { row, current, delayed, awaited: hold !== undefined || heartbeat.takingOver };
}

/**
 * Takes a stored match's lease and replays its log. Gives nothing if another process has it. If it
 * cannot be loaded, this releases the lease again and throws a `RefusedError`.
 */
export async function loadMatch(services: Services, lease: Lease, game: Game | undefined) {
  const { heartbeat, log } = services;
  const id = lease.match;
  let row: MatchRow | undefined;
  try {
    row = await lease.claim();
    if (!row) return undefined;
    if (row.status !== "void") {
      if (game) return await takeUp(services, lease, game, row);
      throw new ReplayError(id, "this server does not have its game");
    }
  } catch (error) {
    const finished = row?.status === "over";
    const unplayable = error instanceof ReplayError;
    if (unplayable && row && !finished) throw await holdMatch(services, lease, row, error);
    await lease.release({ change: { wake: finished ? null : heartbeat.now() + STORE_RETRY_MS } });
    if (!unplayable) {
      log.error({ err: error, match: id }, "A match could not be loaded");
      throw refused("try-again");
    }
    // In the middle of a rolling deploy, another process has the newer rules.
    const elsewhere = error instanceof NewerRulesError && !heartbeat.alone;
    throw elsewhere ? refused("try-again") : refused("no-replay", { problem: `${error.message}.` });
  }
  await lease.release({ change: { wake: null } });
  throw refused("match-void", { id });
}
