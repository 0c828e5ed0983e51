import type { Game } from "../engine/definition.ts";
import { isAlive } from "../store/hosts.ts";
import { finishedMatches, unfinishedMatches } from "../store/listings.ts";
import type { Store } from "../store/store.ts";
import type { MatchRow } from "../store/write.ts";
import { isOutdated, LAST_STEP, lastOf, migrate } from "./resume.ts";
import { ReplayError } from "./steps.ts";
import { headingOf } from "./summary.ts";

/** What some rules would make of one game's stored matches, either the finished or the unfinished. */
export interface Trial {
  game: string;
  finished: boolean;
  tried: number;
  /** How many `migrate` would carry over. */
  migrated: number;
  /** Those that do not replay. */
  failures: { match: string; error: ReplayError }[];
}

/**
 * A server saves a match's position when it stops. So while it is running, `migrate` is tried on an
 * earlier position. Only a match that has not begun may have none.
 */
async function tryLoadedMatch(store: Store, game: Game, row: MatchRow): Promise<void> {
  const saved = [await store.lastPosition(row.id), await store.snapshot(row.id, LAST_STEP)];
  const [latest] = saved.filter((each) => each !== undefined).sort((a, b) => b.step - a.step);
  if (latest) migrate(game, row, JSON.parse(latest.position), Date.now());
}

/** Takes a match up as a server would. Says whether it would be migrated, and throws if it fails. */
async function tryMatch(store: Store, game: Game | undefined, id: string): Promise<boolean> {
  const row = await store.match(id);
  if (!row || row.status === "void") return false;
  if (!game) throw new ReplayError(id, "its game is not among the games given");
  headingOf(row);
  const outdated = isOutdated(game, row);
  if (outdated && row.host !== null && (await isAlive(store.db, row.host))) {
    await tryLoadedMatch(store, game, row);
  } else await lastOf(store, game, row);
  return outdated;
}

/**
 * Tries every unfinished match, and each game's newest finished ones, under some rules. It only
 * reads, and servers can keep running.
 */
export async function preflight(
  store: Store,
  games: readonly Game[],
  sample: number,
  onProgress: (done: number, total: number) => void,
): Promise<Trial[]> {
  const matches = (await unfinishedMatches(store.db)).map((row) => ({ ...row, finished: false }));
  for (const { spec } of games) {
    const rows = await finishedMatches(store.db, spec.id, sample);
    for (const row of rows) matches.push({ ...row, finished: true });
  }
  const trials = new Map<string, Trial>();
  for (const [done, { id, game, finished }] of matches.entries()) {
    const key = `${game} ${finished}`;
    const trial = trials.get(key) ?? { game, finished, tried: 0, migrated: 0, failures: [] };
    trials.set(key, trial);
    trial.tried++;
    const rules = games.find(({ spec }) => spec.id === game);
    try {
      // One short transaction for each match, so that a running server's log files do not grow.
      if (await store.frozen((frozen) => tryMatch(frozen, rules, id))) trial.migrated++;
    } catch (error) {
      if (!(error instanceof ReplayError)) throw error;
      trial.failures.push({ match: id, error });
    }
    onProgress(done + 1, matches.length);
  }
  return [...trials.values()];
}
