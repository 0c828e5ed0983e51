import type { Game } from "../engine/definition.ts";
import type { Summary } from "../protocol/routes.ts";
import { Replay } from "../replay/replay.ts";
import { storedAnswerers, storedDeadlines, storedSummary, summaryOf } from "../replay/summary.ts";
import type { Host } from "../room/host.ts";
import type { MatchRow } from "../store/write.ts";

const REMOTE_WAIT_MS = 500;
const MAX_REPLAYED = 2000;

/** Summaries of earlier steps, by match and step, so that a listing does not replay them again. */
const replayed = new Map<string, Summary>();

/**
 * A match's summary as of now, with the deadline of each seat in its `waiting`. While a runner has the
 * match, the stored ones may be behind.
 */
export async function currentOf({ runtime, heartbeat }: Host, row: MatchRow) {
  const answer =
    row.host !== null && (await runtime.callIfLoaded(row.id, { type: "summary" }, REMOTE_WAIT_MS));
  if (answer && answer !== "silent") return answer;
  const deadlines = storedDeadlines(row).map((time) =>
    time === null ? null : heartbeat.wall(time),
  );
  return { summary: storedSummary(row), deadlines, answerers: storedAnswerers(row) };
}

/** A summary for someone with no seat. It must not give away what spectators have yet to see. */
export async function forAnyone(
  { store, heartbeat, runtime }: Host,
  game: Game,
  row: MatchRow,
  summary: Summary,
  signal: AbortSignal,
): Promise<Summary> {
  if (summary.spectatorDelay === 0 || summary.status === "void") return summary;
  const runner = runtime.runners.get(row.id);
  if (runner?.state === "live") return summaryOf(runner.heading, runner.watched.match);
  // Once the delay has passed there is nothing to hide, and the match need not even replay.
  const now = heartbeat.now();
  const seen = await store.lastStep(row.id, now - row.began - summary.spectatorDelay * 1000);
  if (seen >= summary.step) return summary;
  const key = `${row.id} ${seen}`;
  const delayed =
    replayed.get(key) ?? (await new Replay(store, game, row, undefined, now, signal).summary());
  if (replayed.size >= MAX_REPLAYED) replayed.clear();
  replayed.set(key, delayed);
  return delayed;
}

/** Describes each row of a listing. A damaged match is left out, and costs the others nothing. */
export async function readable<Row, Listed>(
  rows: Row[],
  describe: (row: Row) => Promise<Listed>,
): Promise<Listed[]> {
  const described = await Promise.allSettled(rows.map(async (row) => describe(row)));
  return described.flatMap((each) => (each.status === "fulfilled" ? [each.value] : []));
}
