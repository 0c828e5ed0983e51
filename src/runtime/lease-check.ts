import { freeOrphans, leasesOf } from "../store/hosts.ts";
import type { Runtime } from "./runtime.ts";

const BEATS_BETWEEN_CHECKS = 10;

/**
 * Gives a job, to run on each heartbeat, that compares this process's runners with its leases in
 * the store. A runner that writes learns at once that it has lost its lease. An idle one needs this.
 */
export function leaseCheck({ services, runners }: Runtime): () => Promise<void> {
  const { store, heartbeat } = services;
  let beats = 0;
  let checkedLapses = heartbeat.lapses;
  let unusedBefore = new Set<string | null>();

  return async () => {
    const { lapses } = heartbeat;
    const routine = ++beats % BEATS_BETWEEN_CHECKS === 0;
    if (!routine && lapses === checkedLapses) return;
    const rows = await leasesOf(store.db, heartbeat.host);
    const stored = new Set(rows.map(({ lease }) => lease));
    for (const runner of runners.values()) {
      if (runner.storedLease && !stored.has(runner.storedLease)) void runner.confirmLease();
    }
    checkedLapses = lapses;
    if (!routine) return;

    // A claim can be stored after its runner has given up on it. We free a lease that has had no
    // runner in two checks in a row.
    const unused = rows.filter(({ id }) => !runners.has(id));
    const change = { host: null, lease: null, wake: heartbeat.now() };
    for (const { id, lease } of unused) {
      if (lease && unusedBefore.has(lease)) void store.write({ match: id, lease, change });
    }
    unusedBefore = new Set(unused.map(({ lease }) => lease));
    await freeOrphans(store.db, heartbeat.now());
  };
}
