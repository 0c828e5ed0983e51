import { join } from "node:path";
import { bundle } from "./bundle.ts";
import type { Moment } from "./moments.ts";
import { startProcess } from "./process.ts";

/** One kill, or another fault. */
export interface Blow {
  /** Where or what it struck. */
  how: string;
  /** By `performance.now()`. */
  at: number;
  /** If it struck one process of several: the step at which that left each of its matches. */
  stranded?: Map<string, number>;
}

/** What the soak plays against. It knows nothing else of how servers are started and killed. */
export interface Servers {
  url: string;
  databaseUrl: string;
  /** Kills a server, and resolves once it is dead. */
  kill(moment: Moment): Promise<Blow>;
  /** Replaces the server that was killed. */
  revive(): Promise<void>;
  stop(): Promise<void>;
}

/** One process on one loopback port, with an SQLite file in a scratch folder. */
export async function oneServer(script: string, folder: string): Promise<Servers> {
  const file = await bundle(script, folder);
  const databaseUrl = `sqlite:${join(folder, "soak.db")}`;
  const start = (port: string) => startProcess(file, { PORT: port, DATABASE_URL: databaseUrl });
  let server = await start("0");
  const { url } = server;
  return {
    url,
    databaseUrl,
    kill: async (moment) => ({ how: await server.kill(moment), at: performance.now() }),
    async revive() {
      server = await start(new URL(url).port);
    },
    stop: async () => void (await server.end("SIGKILL")),
  };
}
