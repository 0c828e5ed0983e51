import { startPostgres } from "../services/postgres.ts";
import { startProxy } from "../services/proxy.ts";
import { startRedis } from "../services/redis.ts";
import { freePort } from "../services/service.ts";
import { bundle } from "./bundle.ts";
import { type ServerProcess, startProcess } from "./process.ts";

/** Some server processes behind nginx, on a Redis and a PostgreSQL, all on loopback. */
export type Cluster = Awaited<ReturnType<typeof startCluster>>;

/** Starts a cluster of a server script. `settings` go to each process. */
export async function startCluster(
  script: string,
  folder: string,
  size: number,
  settings: Record<string, string> = {},
) {
  const ports = new Set<number>();
  while (ports.size <= size) ports.add(await freePort());
  const [port, ...servers] = [...ports] as [number, ...number[]];
  const [file, postgres, redis, proxy] = await Promise.all([
    bundle(script, folder),
    startPostgres(),
    startRedis(),
    startProxy({ port, servers }),
  ]);
  const databaseUrl = await postgres.database();
  const processes: ServerProcess[] = [];

  /** Starts the process at a place, for the first time or after its end. */
  async function start(place: number): Promise<void> {
    processes[place] = await startProcess(file, {
      PORT: String(servers[place]),
      PUBLIC_ADDRESS: `127.0.0.1:${port}/node/${place + 1}`,
      DATABASE_URL: databaseUrl,
      REDIS_URL: redis.url,
      TRUST_PROXY: "1",
      ...settings,
    });
  }
  async function stop(): Promise<void> {
    await Promise.all(processes.map((server) => server.end("SIGKILL")));
    await Promise.all([proxy, redis, postgres].map((service) => service.stop()));
  }

  await Promise.all(servers.map((_, place) => start(place))).catch(async (error) => {
    await stop();
    throw error;
  });
  return { url: `http://127.0.0.1:${port}`, databaseUrl, postgres, redis, processes, start, stop };
}
