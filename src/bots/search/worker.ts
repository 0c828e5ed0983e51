import type { Game, Sight } from "../../engine/definition.ts";
import type { Move } from "../../engine/offers.ts";
import { type Plan, search } from "./search.ts";

/** One search, as it is sent to a thread. */
export interface Job {
  /** The URL of a module that exports the game. */
  module: string;
  id: string;
  sight: Sight;
  plan: Plan;
  /** In epoch milliseconds. */
  queuedAt: number;
}

/** The share of its time limit that a search always gets, however long it was queued. */
const MIN_TIME_SHARE = 0.1;

const started = Date.now();

/** Runs a job. Time in the queue comes out of its budget: a busy pool plays worse, not slower. */
export async function think({ module, id, sight, plan, queuedAt }: Job): Promise<Move> {
  const queued = Date.now() - Math.max(queuedAt, started);
  const exported = new Set<Partial<Game> | undefined>(Object.values(await import(module)));
  const games = [...exported].filter((each) => each?.definition && each.spec?.id === id);
  if (games.length !== 1) {
    throw new TypeError(`${module} must export one game "${id}", but it has ${games.length}`);
  }
  const milliseconds = Math.max(plan.milliseconds - queued, plan.milliseconds * MIN_TIME_SHARE);
  return search(games[0] as Game, sight, { ...plan, milliseconds });
}
