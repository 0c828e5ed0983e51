import { repeat } from "../process/clock.ts";
import { BEAT_MS } from "../process/heartbeat.ts";
import { isRefused } from "../protocol/errors.ts";
import { dueMatches } from "../store/listings.ts";
import { changedRestrictions } from "../store/users.ts";
import type { MatchRow } from "../store/write.ts";
import { whyShutOut } from "../users/identity.ts";
import { leaseCheck } from "./lease-check.ts";
import type { Runtime } from "./runtime.ts";

const WAKE_PAGE = 500;
const WOKEN_AT_ONCE = 25;
/** Longer than a reservation lasts, as one that was made before a ban may be taken up after it. */
const STANDING_MS = 180_000;

/** Loads the unloaded matches in which something is due. */
async function wake(runtime: Runtime, ready: () => boolean): Promise<void> {
  const { store, heartbeat } = runtime.services;
  // A lone process also wakes the matches of games that it lacks, to hold them and stop their clocks.
  const games = heartbeat.alone ? undefined : [...runtime.games.keys()];
  while (ready() && games?.length !== 0) {
    const due = await dueMatches(store.db, games, heartbeat.now(), WAKE_PAGE, heartbeat.host);
    // A match that could not be loaded may still be due, so then we wait for the next beat.
    if ((await loadEach(runtime, due, ready)) < WAKE_PAGE) return;
  }
}

/** Loads matches without holding moves up, and gives how many were loaded. */
async function loadEach(
  runtime: Runtime,
  rows: Pick<MatchRow, "id" | "game">[],
  ready: () => boolean,
) {
  const failed = (err: unknown) =>
    isRefused(err, "match-held") ||
    runtime.services.log.warn({ err }, "A match could not be woken");
  const underWay = new Set<Promise<unknown>>();
  let loaded = 0;
  for (const row of rows) {
    if (!ready()) break;
    if (runtime.runners.has(row.id)) continue;
    const loading = runtime
      .load(row)
      .then(() => loaded++, failed)
      .finally(() => underWay.delete(loading));
    underWay.add(loading);
    // One starts in each turn of the event loop, so a move waits for one match and not for all.
    await new Promise(setImmediate);
    if (underWay.size >= WOKEN_AT_ONCE) await Promise.race(underWay);
  }
  await Promise.all(underWay);
  return loaded;
}

/** Closes the connections of users who have been banned or signed out, by any process or command. */
export async function closeShutOut({ runners, services }: Runtime): Promise<void> {
  const changed = await changedRestrictions(services.store.db, Date.now() - STANDING_MS);
  const restrictions = new Map(changed.map((row) => [row.id, row]));
  for (const { presence } of restrictions.size > 0 ? runners.values() : []) {
    for (const { user, since, close } of presence.all()) {
      const refusal = whyShutOut(restrictions.get(user.id), since);
      if (refusal) close(refusal);
    }
  }
}

/**
 * Starts the work that a process does every second, and returns how to stop it. Matches are woken
 * only while the server is `ready` for them.
 */
export function startUpkeep(runtime: Runtime, ready = () => true): () => Promise<void> {
  const { clock, heartbeat, lag, log } = runtime.services;
  const everyBeat = (work: () => Promise<void>, failure: string) =>
    repeat(clock, BEAT_MS, () => work().catch((err) => log.warn({ err }, failure)));
  const stops = [
    everyBeat(() => heartbeat.beat(), "The store is out of reach"),
    everyBeat(() => wake(runtime, ready), "Due matches could not be read"),
    everyBeat(() => closeShutOut(runtime), "Bans could not be read"),
    repeat(clock, BEAT_MS, () => lag.sample()),
  ];
  if (!heartbeat.exclusive) {
    stops.push(everyBeat(leaseCheck(runtime), "Leases could not be checked"));
  }
  return async () => void (await Promise.all(stops.map((stop) => stop())));
}
