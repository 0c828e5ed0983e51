import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { LoadtestOptions } from "../../src/cli/loadtest.ts";
import { type Child, startChild } from "../child.ts";
import type { Vitals } from "../vitals.ts";
import type { Server } from "./server.ts";

/** The server under test. */
export interface Target {
  url: string;
  /** Its use of CPU and memory, if that can be read. */
  vitals(): Promise<Pick<Vitals, "cpu" | "resident"> | undefined>;
  /** Its process, if we started it. */
  own?: Child<Server>;
  stop(): Promise<void>;
}

const METRICS_WAIT_MS = 5000;

/** Starts a server on loopback, by default with a database that goes when it stops. */
export async function ownServer({
  games,
  databaseUrl,
}: Pick<LoadtestOptions, "games" | "databaseUrl">): Promise<Target & { own: Child<Server> }> {
  const folder = await mkdtemp(join(tmpdir(), "facedown-loadtest-"));
  const own = startChild<Server>("swarm/server", {
    LOADTEST_GAMES: games,
    DATABASE_URL: databaseUrl ?? `sqlite:${join(folder, "loadtest.db")}`,
    LOG_LEVEL: process.env.LOG_LEVEL ?? "warn",
    // It must not join a cluster that this shell or a .env file happens to be set up for.
    REDIS_URL: "",
    PUBLIC_ADDRESS: "",
  });
  const stop = () => own.stop().then(() => rm(folder, { recursive: true, force: true }));
  try {
    return { url: await own.call("url"), vitals: () => own.call("vitals"), own, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}

/** A server that is running already. With the operator's token, `/metrics` gives its vitals. */
export async function givenServer(url: string, token: string | undefined): Promise<Target> {
  async function metrics() {
    const response = await fetch(`${url}/metrics`, {
      headers: { authorization: `Bearer ${token}` },
      signal: AbortSignal.timeout(METRICS_WAIT_MS),
    });
    if (!response.ok)
      throw new Error(`${url}/metrics answers ${response.status} to OPERATOR_TOKEN.`);
    const text = await response.text();
    const read = (name: string) => {
      const value = new RegExp(`^\\w*${name}(?:\\{.*\\})? (\\S+)`, "m").exec(text)?.[1];
      if (value === undefined) throw new Error(`${url}/metrics has no ${name}.`);
      return Number(value);
    };
    const cpu = read("process_cpu_seconds_total") * 1e6;
    return { cpu, resident: read("process_resident_memory_bytes") };
  }
  await fetch(`${url}/healthz`, { signal: AbortSignal.timeout(METRICS_WAIT_MS) }).catch(() => {
    throw new Error(`No server answers at ${url}.`);
  });
  if (token) await metrics();
  const vitals = async () => (token ? metrics().catch(() => undefined) : undefined);
  return { url, vitals, stop: async () => {} };
}
