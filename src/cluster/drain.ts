import { setTimeout as sleep } from "node:timers/promises";
import { CloseCode, type Server } from "@colyseus/core";
import type { Host } from "../room/host.ts";
import { tenancies } from "../room/tenancy.ts";

const POLL_MS = 100;

/**
 * Shuts a server down: each room finishes its moves, frees its match for any other process, and
 * sends its clients off to rejoin. Colyseus waits for Redis first, so without it we go round.
 */
export async function drain(colyseus: Server, { cluster, store }: Host): Promise<void> {
  let done = false;
  const shutdown = colyseus.gracefullyShutdown(false).then(() => {
    done = true;
  });
  if (!cluster) return shutdown;
  while (!done && cluster.reachable) await Promise.race([shutdown, sleep(POLL_MS)]);
  if (done) return;
  await Promise.all([...tenancies].map((tenancy) => tenancy.close(CloseCode.SERVER_SHUTDOWN)));
  colyseus.transport.shutdown();
  await store.close();
}
