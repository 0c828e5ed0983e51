import { repeat } from "../process/clock.ts";
import { BEAT_MS } from "../process/heartbeat.ts";
import { HeldError } from "../runner/hold.ts";
import { revokedAmong } from "../store/agents.ts";
import { dueMatches } from "../store/listings.ts";
import { leaseCheck } from "./lease-check.ts";
import type { Runtime } from "./runtime.ts";

const MAX_WOKEN_PER_BEAT = 500;
const WOKEN_AT_ONCE = 25;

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
    err instanceof HeldError || log.warn({ err }, "A match could not be woken");
  while (due.length > 0 && ready()) {
    await Promise.all(due.splice(0, WOKEN_AT_ONCE).map((row) => runtime.load(row).catch(failed)));
    await new Promise(setImmediate);
  }
}

/** Closes the connections of agents whose keys have been revoked, by any process or by a command. */
async function closeRevoked({ runners, services }: Runtime): Promise<void> {
  const attached = [...runners.values()].flatMap(({ presence }) => presence.all());
  const agents = attached.filter(({ user }) => user.kind === "agent");
  const ids = new Set(agents.map(({ user }) => user.id));
  const revoked = new Set(await revokedAmong(services.store.db, [...ids]));
  for (const { user, close } of agents) if (revoked.has(user.id)) close("revoked");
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
    everyBeat(() => closeRevoked(runtime), "Revoked keys could not be read"),
    repeat(clock, BEAT_MS, () => lag.sample()),
  ];
  if (!heartbeat.exclusive) {
    stops.push(everyBeat(leaseCheck(runtime), "Leases could not be checked"));
  }
  return async () => void (await Promise.all(stops.map((stop) => stop())));
}
