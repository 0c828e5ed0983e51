import type { Host } from "../room/host.ts";
import { tenancies } from "../room/tenancy.ts";

const BEATS_BETWEEN_CHECKS = 10;

/**
 * Makes the work of each beat that keeps a process's rooms and its leases in step. A room that
 * writes learns at once that it has lost its match. This is how an idle one does.
 */
export function leaseCheck({ store, pulse }: Host): () => Promise<void> {
  let beats = 0;
  let checkedLapses = pulse.lapses;
  let unused = new Set<string | null>();

  return async () => {
    const { lapses } = pulse;
    const routine = ++beats % BEATS_BETWEEN_CHECKS === 0;
    if (!routine && lapses === checkedLapses) return;
    const ours = store.db.selectFrom("matches").select(["id", "lease"]);
    const rows = await ours.where("host", "=", pulse.host).execute();
    const journals = [...tenancies].map(({ journal }) => journal);
    const stored = new Set(rows.map(({ lease }) => lease));
    for (const journal of journals) {
      if (!journal.binding.unstored && !stored.has(journal.binding.lease)) void journal.confirm();
    }
    checkedLapses = lapses;
    if (!routine) return;

    // A claim can land after its room has given up on it. One that is only slow gets a round's grace.
    const hosted = new Set(journals.map(({ binding }) => binding.id));
    const roomless = rows.filter(({ id }) => !hosted.has(id));
    for (const { id, lease } of roomless) {
      const change = { host: null, lease: null, wake: pulse.now() };
      if (lease && unused.has(lease)) void store.release({ match: id, lease, change });
    }
    unused = new Set(roomless.map(({ lease }) => lease));
    await pulse.freeOrphans();
  };
}
