import { randomUUID } from "node:crypto";
import { randomSeed } from "../engine/chance.ts";
import { coverageOf, FIRST_WORDING } from "../engine/coverage.ts";
import type { Game } from "../engine/definition.ts";
import { Match } from "../engine/match.ts";
import type { Terms } from "../engine/terms.ts";
import type { Services } from "../process/services.ts";
import { JoinError } from "../protocol/errors.ts";
import type { Hosting } from "../protocol/options.ts";
import { migrationOf, replayToEnd } from "../replay/resume.ts";
import { NewerRulesError, ReplayError, type Revision } from "../replay/steps.ts";
import { type Heading, headingOf } from "../replay/summary.ts";
import { Timeline } from "../replay/timeline.ts";
import type { MatchRow } from "../store/write.ts";
import { changeOf, summaryColumns } from "./changes.ts";
import { holdMatch, holdOf } from "./hold.ts";
import type { Change, Lease } from "./lease.ts";

/** A match that is ready to run. */
export interface Loaded {
  heading: Heading;
  /** The server time at which the match's own time began. */
  began: number;
  current: Revision;
  /** If the match delays its spectators: its log, and the step that they may see. */
  delayed?: { timeline: Timeline; shown: Revision } | undefined;
  /** Whether it was held until now. */
  wasHeld?: boolean;
}

const STORE_RETRY_MS = 2000;

/**
 * A private match's id is its invitation, so 72 bits of it are random. It starts with the time, so
 * that the matches in play lie side by side in the store and a commit writes fewer pages.
 */
export function newMatchId(now: number): string {
  const random = randomUUID();
  return Math.floor(now / 1000).toString(36) + random.slice(0, 6) + random.slice(-12);
}

/** Makes a new match, and gives its lease the row to store with the first write. */
export function newMatch(
  { store, clock, heartbeat }: Services,
  lease: Lease,
  game: Game,
  terms: Terms,
  hosting: Hosting,
): Loaded {
  const origin = { seed: randomSeed(), terms, version: game.version, coverage: coverageOf(game) };
  const match = new Match(game, origin);
  const heading = { id: lease.match, createdAt: clock.now(), hosting };
  const began = heartbeat.now();
  lease.unstored = {
    id: heading.id,
    game: game.spec.id,
    origin: JSON.stringify(match.origin),
    hosting: JSON.stringify(hosting),
    private: hosting.private ? 1 : 0,
    created_at: heading.createdAt,
    began,
    ...summaryColumns(heading, match),
    host: heartbeat.host,
    lease: lease.token,
    wake: null,
    hold: null,
  };
  const current = { match, at: heading.createdAt };
  const timeline =
    hosting.spectatorDelay > 0 ? new Timeline(store, game, lease.unstored) : undefined;
  return { heading, began, current, delayed: timeline && { timeline, shown: current } };
}

async function mustWrite(lease: Lease, change: Change): Promise<void> {
  const outcome = await lease.write(change);
  if (outcome.kind === "unknown") throw outcome.error;
  if (outcome.kind !== "stored") throw new Error(`A write was ${outcome.kind}`);
}

/** Migrates a match if it needs that, replays it, and lifts its hold. */
async function takeUp(
  services: Services,
  lease: Lease,
  game: Game,
  row: MatchRow,
): Promise<Loaded> {
  const { store, clock, heartbeat, log } = services;
  const heading = headingOf(row);
  let { origin } = row;
  const migrated = await migrationOf(store, game, row, clock.now());
  if (migrated) {
    origin = JSON.stringify(migrated.start.origin);
    const step = changeOf(heading, migrated.start, migrated);
    await mustWrite(lease, { ...step, change: { ...step.change, origin } });
    log.info({ match: row.id, game: row.game, version: game.version }, "A match was migrated");
  }
  const current = await replayToEnd(store, game, { ...row, origin });
  const { match } = current;
  const hold = holdOf(row);
  const began = row.began + (hold ? Math.max(0, heartbeat.now() - hold.since) : 0);
  const delay = heading.hosting.spectatorDelay * 1000;
  const timeline = delay > 0 ? new Timeline(store, game, { ...row, origin }) : undefined;
  const seen = await timeline?.steps(heartbeat.now() - began - delay);
  const delayed = timeline && { timeline, shown: await timeline.seek(seen ?? 0) };
  if (hold || !match.origin.coverage) {
    // A match with no coverage has just replayed, so today's fields are those that it covers.
    const coverage = match.origin.coverage ?? { ...coverageOf(game), wording: FIRST_WORDING };
    origin = JSON.stringify({ ...JSON.parse(origin), coverage });
    await mustWrite(lease, { change: { hold: null, began, origin } });
  }
  if (hold) log.info({ match: row.id, game: row.game }, "A held match goes on");
  return { heading, began, current, delayed, wasHeld: hold !== undefined };
}

/**
 * Takes a stored match's lease and replays its log. Gives nothing if another process has it. If it
 * cannot be loaded, this releases the lease again and throws a `JoinError`.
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
      throw new JoinError("try-again", `Match ${id} could not be loaded. Try again.`);
    }
    // In the middle of a rolling deploy, another process has the newer rules.
    const elsewhere = error instanceof NewerRulesError && !heartbeat.alone;
    throw new JoinError(elsewhere ? "try-again" : "refused", `${error.message}.`);
  }
  await lease.release({ change: { wake: null } });
  throw new JoinError("refused", `Match ${id} is void, and everyone has their chips back.`);
}
