import { setTimeout as sleep } from "node:timers/promises";
import type { Chance } from "facedown";
import { Store } from "../../src/store/store.ts";
import type { Cluster } from "./cluster.ts";
import type { Moment } from "./moments.ts";
import type { ServerProcess } from "./process.ts";
import type { Blow, Servers } from "./servers.ts";

/** What can befall a cluster. `drain` is one step of a rolling restart. */
export const FAULTS = ["kill", "freeze", "redis", "postgres", "drain"] as const;

/** One of `FAULTS`. */
export type Fault = (typeof FAULTS)[number];

const BURIAL_MS = 30_000;

/** Has some faults befall a cluster in turn, whenever the soak asks for a kill. */
export async function withFaults(
  cluster: Cluster,
  faults: readonly Fault[],
  chance: Chance,
): Promise<Servers> {
  const { url, databaseUrl, processes, redis, postgres } = cluster;
  const store = await Store.open(databaseUrl);
  let [blows, drains] = [0, 0];
  let mend: () => Promise<unknown>;

  async function buried({ host }: ServerProcess): Promise<void> {
    const alive = store.db.selectFrom("hosts").select("id").where("id", "=", host);
    for (const end = Date.now() + BURIAL_MS; await alive.executeTakeFirst(); await sleep(100)) {
      if (Date.now() > end) throw new Error("Nobody noticed that a process was silent");
    }
  }

  /** Strikes a process, and notes at which step that left each of its matches. */
  async function strand({ host }: ServerProcess, strike: () => Promise<Blow>): Promise<Blow> {
    const rows = await store.db
      .selectFrom("matches")
      .select("id")
      .where("host", "=", host)
      .execute();
    const blow = await strike();
    const steps = rows.map(async ({ id }) => [id, await store.lastStep(id)] as const);
    return { ...blow, stranded: new Map(await Promise.all(steps)) };
  }

  async function inflict(fault: Fault, moment: Moment): Promise<Blow> {
    const place = fault === "drain" ? drains++ % processes.length : chance.int(processes.length);
    const server = processes[place] as ServerProcess;
    const now = (how: string): Blow => ({ how, at: performance.now() });
    switch (fault) {
      case "kill":
        mend = () => Promise.all([cluster.start(place), buried(server)]);
        return strand(server, () => server.kill(moment).then(now));
      case "freeze":
        mend = async () => {
          await buried(server);
          // For some of its matches to move on elsewhere, before it wakes up with its old ones.
          await sleep(500 + chance.int(1500));
          server.thaw();
        };
        return strand(server, async () => now(`frozen ${await server.freeze(moment)}`));
      case "drain":
        mend = () => cluster.start(place);
        return strand(server, async () => {
          const blow = now("drained");
          const code = await server.end("SIGTERM");
          if (code !== 0) throw new Error(`A server drained, and ended with ${code}`);
          return blow;
        });
      case "redis":
        await redis.kill();
        mend = () => sleep(chance.int(4000)).then(redis.start);
        return now("of Redis");
      case "postgres":
        // One process is held in the middle of a commit, and the others are wherever they are.
        await server.freeze(moment === "anywhere" ? "after writing the log" : moment);
        await postgres.kill();
        server.thaw();
        mend = () => sleep(chance.int(4000)).then(postgres.start);
        return now("of PostgreSQL");
    }
  }

  return {
    url,
    databaseUrl,
    kill: (moment) => inflict(faults[blows++ % faults.length] as Fault, moment),
    revive: async () => void (await mend()),
    stop: () => store.close().then(cluster.stop),
  };
}
