import { afterAll, beforeAll, beforeEach, expect } from "vitest";
import { startCluster } from "../../loadtest/soak/cluster.ts";
import { Store } from "../../src/store/store.ts";
import { scratchFolder } from "../support/server.ts";

/** Two processes behind nginx, for the tests of a `describe`. Each test starts with both up. */
export function twoProcesses(settings = () => ({})) {
  const folder = scratchFolder();
  const pair = {};
  beforeAll(async () => {
    const all = { LOG_LEVEL: "fatal", ...settings() };
    Object.assign(pair, await startCluster("test/cluster/server.ts", folder, 2, all));
    pair.store = await Store.open(pair.databaseUrl);
  });
  beforeEach(async () => {
    for (const [place, { url }] of pair.processes.entries()) {
      await fetch(`${url}/livez`).catch(() => pair.start(place));
      await expect.poll(async () => (await fetch(`${url}/healthz`)).status).toBe(200);
    }
  });
  afterAll(async () => {
    await pair.store?.close();
    await pair.stop?.();
  });
  return pair;
}
