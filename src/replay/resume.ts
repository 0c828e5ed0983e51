import { checksum } from "../engine/checksum.ts";
import { usesBank } from "../engine/chips.ts";
import type { Game } from "../engine/definition.ts";
import { heldSeats } from "../engine/draft.ts";
import type { Match } from "../engine/match.ts";
import { migratedOrigin } from "../engine/migration.ts";
import type { Position } from "../engine/position.ts";
import { isRefusal } from "../engine/refusal.ts";
import { elapsed } from "../engine/stops.ts";
import { assertFits } from "../state/fit.ts";
import { same } from "../state/plain.ts";
import { refundsOf } from "../store/accounts.ts";
import type { Store } from "../store/store.ts";
import type { MatchRow, Snapshot } from "../store/write.ts";
import { beginningOf, type Played, playInput, ReplayError, type Revision } from "./steps.ts";
import { Timeline } from "./timeline.ts";
import { stoppable } from "./watchdog.ts";

/** A step that carries a match over to the running rules. It has yet to be stored. */
export interface Migrated extends Played {
  /** The match after the game's `migrate`, and before the step. Its origin starts here. */
  start: Match;
}

/** Higher than any step. */
export const LAST_STEP = 2 ** 31 - 1;

/** A match's current position, as a row of `last_positions`. */
export function positionRow(id: string, match: Match): Snapshot {
  const position = JSON.stringify(match.position);
  return { match: id, step: match.state.step, position, checksum: checksum(position) };
}

/** A log that has lost its end still replays, so we also compare it with saved rows and the ledger. */
async function checkEnd(store: Store, id: string, game: Game, position: Position): Promise<void> {
  const { step } = position.state;
  const saved = [await store.snapshot(id, LAST_STEP), await store.lastPosition(id)];
  if (saved.some((row) => row && row.step > step)) {
    throw ReplayError.atStep(id, step + 1, "is missing");
  }
  if (!usesBank(game)) return;
  const inLedger = (await refundsOf(store.db, id)).map((due) => [due.seat, due.user, -due.amount]);
  const inLog = position.holders.flatMap((holder, seat) =>
    holder?.banked ? [[seat, holder.user, holder.banked]] : [],
  );
  if (!same(inLedger, inLog)) {
    throw new ReplayError(id, `after step ${step}, its chips are not those in the ledger`);
  }
}

/** Replays a match to its last step. */
export async function replayToEnd(store: Store, game: Game, row: MatchRow): Promise<Revision> {
  const timeline = new Timeline(store, game, row);
  const last = await timeline.seek(await timeline.steps());
  await checkEnd(store, row.id, game, last.match.position);
  return last;
}

/** Whether a match may have to be migrated before it goes on. */
export function isOutdated(game: Game, row: MatchRow): boolean {
  if (!game.definition.migrate || row.status === "over") return false;
  return beginningOf(row.id, game, row.origin).empty.origin.version < game.version;
}

/** Migrates a position in memory, and checks that the new rules can go on from there. */
export function migrate(game: Game, row: MatchRow, last: Position, at: number): Migrated {
  return stoppable(row.id, () => runMigration(game, row, last, at));
}

function runMigration(game: Game, row: MatchRow, last: Position, at: number): Migrated {
  const { empty } = beginningOf(row.id, game, row.origin);
  const failure = (problem: string, cause?: unknown) =>
    new ReplayError(row.id, `after step ${last.state.step}, "migrate" ${problem}`, cause);
  let broken: string | undefined;
  try {
    const origin = migratedOrigin(game, empty.origin, last);
    // The step is played on the state as it will be read back, or its checksum could differ.
    const { start } = beginningOf(row.id, game, JSON.stringify(origin));
    assertFits(game.spec.shape, origin.start?.state);
    const stamp = { at, time: elapsed(last), connected: 0 };
    const played = playInput(row.id, start, { type: "migrate" }, stamp);
    if (isRefusal(played)) throw new Error(played.message);
    const { match } = played.revision;
    // Filters and actions are the game's code too, and would fail for everyone who joins.
    match.sentView(null);
    for (const seat of heldSeats(match)) {
      match.sentView(seat);
      match.actions(seat);
    }
    [broken] = match.brokenInvariants();
    if (!broken) return { ...played, start };
  } catch (error) {
    throw failure("throws, or leaves a state that the rules cannot go on from", error);
  }
  throw failure(`breaks the invariant "${broken}"`);
}

/**
 * The migration that a match needs before it goes on, if it needs one. That starts from the
 * position that the old code saved when it unloaded the match, or else from a replay.
 */
export async function migrationOf(store: Store, game: Game, row: MatchRow, at: number) {
  if (!isOutdated(game, row)) return undefined;
  const saved = await store.lastPosition(row.id);
  const current =
    saved?.step === (await store.lastStep(row.id)) && saved.checksum === checksum(saved.position);
  const last: Position = current
    ? JSON.parse(saved.position)
    : (await replayToEnd(store, game, row)).match.position;
  if (last.version >= game.version || last.nextVersion > game.version) return undefined;
  if (current) await checkEnd(store, row.id, game, last);
  return migrate(game, row, last, at);
}

/** A match at its last stored step, as the running rules would take it up. Nothing is written. */
export async function lastOf(store: Store, game: Game, row: MatchRow): Promise<Match> {
  const migrated = await migrationOf(store, game, row, Date.now());
  return migrated?.start ?? (await replayToEnd(store, game, row)).match;
}
