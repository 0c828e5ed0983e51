import { matchMaker } from "@colyseus/core";
import { repeat } from "../matchmaking/waking.ts";
import type { Host } from "../room/host.ts";
import type { Cluster } from "./cluster.ts";
import { leaseCheck } from "./leases.ts";

/** Keeps a process's rooms in step with the store and with Redis. Returns how to stop. */
export function keepInStep(host: Host, cluster: Cluster): () => Promise<void> {
  let stopped = false;
  const keep = (work: () => Promise<void>, failure: string) =>
    repeat(async () => {
      // Until Colyseus is set up, it has no presence.
      if (!matchMaker.state) return;
      await work().catch((err) => stopped || host.log.warn({ err }, failure));
    });
  const stopListing = keep(() => cluster.beat(), "The listings could not be checked");
  const stopChecking = keep(leaseCheck(host), "The leases could not be checked");
  return () => {
    stopped = true;
    // Not awaited: it may be waiting for Redis.
    void stopListing();
    return stopChecking();
  };
}
