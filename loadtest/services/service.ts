import { type ChildProcess, type SpawnOptions, spawn } from "node:child_process";
import { randomInt } from "node:crypto";
import { once } from "node:events";
import { existsSync, readdirSync, rmSync } from "node:fs";
import { connect, createServer } from "node:net";
import { delimiter, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { familyCpu } from "./cpu.ts";

const DEBIAN_POSTGRES = "/usr/lib/postgresql";
const START_MS = 90_000;

/** Where a program is installed, if it is. Debian keeps servers and games off a user's path. */
export function findProgram(name: string): string | undefined {
  const versions = existsSync(DEBIAN_POSTGRES) ? readdirSync(DEBIAN_POSTGRES).sort().reverse() : [];
  return [
    ...(process.env.PATH ?? "").split(delimiter),
    "/usr/sbin",
    "/usr/games",
    ...versions.map((version) => join(DEBIAN_POSTGRES, version, "bin")),
  ]
    .map((folder) => join(folder, name))
    .find(existsSync);
}

/** Like `findProgram`, for one that must be there. */
export function program(name: string): string {
  const path = findProgram(name);
  if (!path) throw new Error(`The program ${name} is not installed`);
  return path;
}

/** A free loopback port, below those that the system hands out, so that it is free after a restart. */
export async function freePort(): Promise<number> {
  for (;;) {
    const port = randomInt(10_000, 32_000);
    const probe = createServer().listen(port, "127.0.0.1");
    if (await once(probe, "listening").catch(() => false)) {
      await once(probe.close(), "close");
      return port;
    }
  }
}

/** Resolves if something listens on a loopback port, and rejects if not. */
export async function knock(port: number): Promise<void> {
  const socket = connect(port, "127.0.0.1");
  await once(socket, "connect").finally(() => socket.destroy());
}

/** How to run a server program. */
export interface Recipe {
  command: string;
  args: string[];
  options?: SpawnOptions;
  /** Its scratch folder, which is removed with it. */
  folder: string;
  /** Rejects until it is ready. */
  probe(): Promise<unknown>;
  /** Ends it, and any children of its own, with no time to tidy up. */
  signal: NodeJS.Signals;
}

/** A server program that we have started. */
export interface Service {
  /** Ends it abruptly, and keeps its files. */
  kill(): Promise<void>;
  /** Starts it again, on the same port, and resolves once it is ready. */
  start(): Promise<void>;
  restart(): Promise<void>;
  /** The microseconds of CPU that it has used since it last started. */
  cpu(): number;
  /** Ends it for good, and removes its files. */
  stop(): Promise<void>;
}

/** Starts a server program, which ends with this process at the latest. */
export async function startService(recipe: Recipe): Promise<Service> {
  let child: ChildProcess;
  let closed: Promise<unknown>;
  const signal = () => child.kill(recipe.signal);

  async function start(): Promise<void> {
    child = spawn(recipe.command, recipe.args, { ...recipe.options, cwd: recipe.folder });
    closed = once(child, "close");
    let output = "";
    for (const stream of [child.stdout, child.stderr]) {
      stream?.on("data", (chunk) => {
        output = (output + chunk).slice(-4000);
      });
    }
    for (const end = Date.now() + START_MS; child.exitCode === null && Date.now() < end; ) {
      try {
        await recipe.probe();
        return;
      } catch {
        await sleep(25);
      }
    }
    await stop();
    throw new Error(`${recipe.command} did not start:\n${output}`);
  }
  async function kill(): Promise<void> {
    signal();
    await closed;
  }
  async function stop(): Promise<void> {
    await kill();
    process.off("exit", signal);
    rmSync(recipe.folder, { recursive: true, force: true });
  }

  process.on("exit", signal);
  await start();
  return {
    kill,
    start,
    stop,
    restart: () => kill().then(start),
    cpu: () => familyCpu(child.pid ?? 0),
  };
}
