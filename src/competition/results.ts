import type { RatedEnd } from "../runner/results.ts";
import type { Listener } from "../runtime/outbox.ts";
import type { Runtime } from "../runtime/runtime.ts";
import { removeEvent } from "../store/outbox.ts";
import { dropTickets } from "../store/tickets.ts";
import { rateMatch } from "./ratings.ts";
import { recordResult } from "./tournaments/outcomes.ts";
import { advance } from "./tournaments/rounds.ts";
import { transact } from "./transaction.ts";

/**
 * Takes the end of a rated match into ratings, the queue and its tournament. The outbox may hand one
 * over twice, so the transaction that applies it also removes it, and does nothing if it is gone.
 */
export function resultsListener(runtime: Runtime): Listener {
  return async (pending) => {
    const { data: end, timestamp }: { data: RatedEnd; timestamp: string } = JSON.parse(
      pending.event,
    );
    const skill = await import("openskill");
    const due = await transact(runtime.services, async ({ db }) => {
      if (!(await removeEvent(db, pending))) return undefined;
      await rateMatch(db, skill, end, Date.parse(timestamp));
      await dropTickets(db, { match: end.match });
      return recordResult(db, end);
    });
    if (due) await advance(runtime, due);
  };
}
