import type { Game } from "../engine/definition.ts";
import type { Summary } from "../protocol/routes.ts";
import { Replay } from "../replay/replay.ts";
import { storedSummary } from "../replay/summary.ts";
import type { Host } from "../room/host.ts";
import type { MatchRow } from "../store/write.ts";

const REMOTE_WAIT_MS = 500;

/** A match's summary as of now. While a runner has the match, the stored one may be behind. */
export async function currentSummary({ runtime }: Host, row: MatchRow): Promise<Summary> {
  const answer =
    row.host !== null && (await runtime.callIfLoaded(row.id, { type: "summary" }, REMOTE_WAIT_MS));
  return answer && answer !== "silent" ? answer : storedSummary(row);
}

/** A summary for someone with no seat. It must not give away what spectators have yet to see. */
export async function forAnyone(
  { store, clock }: Host,
  game: Game,
  row: MatchRow,
  summary: Summary,
): Promise<Summary> {
  if (summary.spectatorDelay === 0 || summary.status === "void") return summary;
  // Once the delay has passed there is nothing to hide, and the match need not even replay.
  const seen = await store.lastStep(row.id, clock.now() - summary.spectatorDelay * 1000);
  if (seen >= summary.step) return summary;
  return new Replay(store, game, row, undefined, clock.now()).summary();
}

/** Describes each row of a listing. A damaged match is left out, and costs the others nothing. */
export async function readable<Row, Listed>(
  rows: Row[],
  describe: (row: Row) => Promise<Listed>,
): Promise<Listed[]> {
  const described = await Promise.allSettled(rows.map(async (row) => describe(row)));
  return described.flatMap((each) => (each.status === "fulfilled" ? [each.value] : []));
}
