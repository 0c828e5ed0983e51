import { repeat } from "../process/clock.ts";
import { BEAT_MS } from "../process/heartbeat.ts";
import { isRefused } from "../protocol/errors.ts";
import { dueMatches } from "../store/listings.ts";
import { changedStandings } from "../store/users.ts";
import { whyShutOut } from "../users/identity.ts";
import { leaseCheck } from "./lease-check.ts";
import type { Runtime } from "./runtime.ts";

const MAX_WOKEN_PER_BEAT = 500;
const WOKEN_AT_ONCE = 25;
/** Longer than a reservation lasts, as one that was made before a ban may be taken up after it. */
const STANDING_MS = 180_000;

/** Loads the unloaded matches in which something is due. */
async function wake(runtime: Runtime, ready: () => boolean): Promise<void> {
  const { store, heartbeat, log } = runtime.services;
  // A lone process also wakes the matches of games that it lacks, to hold them and stop their clocks.
  const games = heartbeat.alone ? undefined : [...runtime.games.keys()];
  if (!ready() || games?.length === 0) return;
  const due = await dueMatches(
    store.db,
    games,
    heartbeat.now(),
    MAX_WOKEN_PER_BEAT,
    heartbeat.host,
  );
  const failed = (err: unknown) =>
    isRefused(err, "match-held") || log.warn({ err }, "A match could not be woken");
  while (due.length > 0 && ready()) {
    await Promise.all(due.splice(0, WOKEN_AT_ONCE).map((row) => runtime.load(row).catch(failed)));
    await new Promise(setImmediate);
  }
}

/** Closes the connections of users who have been banned or signed out, by any process or command. */
export async function closeShutOut({ runners, services }: Runtime): Promise<void> {
  const changed = await changedStandings(services.store.db, Date.now() - STANDING_MS);
  const standings = new Map(changed.map((standing) => [standing.id, standing]));
  for (const { presence } of standings.size > 0 ? runners.values() : []) {
    for (const { user, since, close } of presence.all()) {
      const refusal = whyShutOut(standings.get(user.id), since);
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
