import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { bundle } from "./bundle.ts";
import type { Moment } from "./moments.ts";

/** What the soak plays against. It knows nothing else of how servers are started and killed. */
export interface Servers {
  url: string;
  databaseUrl: string;
  /** Kills a server, and resolves once it is dead to the moment at which it really died. */
  kill(moment: Moment): Promise<Moment>;
  /** Replaces the server that was killed. */
  revive(): Promise<void>;
  stop(): Promise<void>;
}

/** A moment that has not come by then is not waited for. */
const PATIENCE_MS = 1500;

/** Starts a compiled server script, and resolves once it listens. */
export async function startProcess(file: string, settings: Record<string, string>) {
  const child = spawn(process.execPath, [file], {
    env: { HOST: "127.0.0.1", LOG_LEVEL: "error", ...settings },
    stdio: ["ignore", "pipe", "inherit", "ipc"],
  });
  const closed = once(child, "close");
  let diedAt: Moment = "anywhere";
  const url = await new Promise<string>((resolve, reject) => {
    createInterface(child.stdout as NodeJS.ReadableStream).on("line", (line) => {
      if (line.startsWith("ready at ")) resolve(line.slice("ready at ".length));
      else if (line.startsWith("dying ")) diedAt = line.slice("dying ".length) as Moment;
      else console.error(line);
    });
    closed.then(() => reject(new Error("The server ended before it was ready")), reject);
  });
  return {
    url,
    async kill(moment: Moment): Promise<Moment> {
      if (child.exitCode !== null) throw new Error("The server ended by itself");
      if (moment !== "anywhere") {
        child.send(moment);
        await Promise.race([closed, sleep(PATIENCE_MS)]);
      }
      child.kill("SIGKILL");
      await closed;
      return diedAt;
    },
  };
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
    kill: (moment) => server.kill(moment),
    async revive() {
      server = await start(new URL(url).port);
    },
    stop: async () => void (await server.kill("anywhere").catch(() => {})),
  };
}
