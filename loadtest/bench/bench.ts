import { mkdir, mkdtemp, rm } from "node:fs/promises";
import { join } from "node:path";
import { type Calls, type Child, startChild } from "../child.ts";
import type { Driver } from "./driver.ts";
import { installPeers, SCRATCH } from "./peers.ts";
import type { Server } from "./servers/facedown.ts";

/** The servers that the benchmark compares. */
export const SERVERS = ["facedown", "boardgameio", "colyseus", "colyseus-sqlite", "floor"] as const;

/** The options of `npm run bench`. Each scenario has its own default for those left out. */
export interface Options {
  only: string[];
  rounds: number;
  warmUp: number;
  rate: number;
  seconds?: number;
  matches?: number;
  spectators: number;
  players: number;
  scale: number;
  game?: string;
  cpuProf?: string;
  heapSnapshots?: string;
  databaseUrl?: string;
}

/** A server in one process, and its players in another. */
export interface Contender {
  name: string;
  url: string;
  server: Child<Server>;
  driver: Child<Driver>;
  /** Adds matches, each with two new players. */
  seat(matches: number): Promise<void>;
}

/** One run of a scenario: it owns the processes and files that the scenario asks for. */
export class Bench {
  readonly options: Options;
  /** What is added to the environment of the servers that are started from now on. */
  env: NodeJS.ProcessEnv = {};
  private readonly children: { stop(): Promise<void> }[] = [];
  private readonly folders: string[] = [];

  constructor(options: Options) {
    this.options = options;
  }

  /** A new folder on the disk, which is deleted when the scenario ends. */
  async newFolder(): Promise<string> {
    await mkdir(SCRATCH, { recursive: true });
    const folder = await mkdtemp(join(SCRATCH, "run-"));
    this.folders.push(folder);
    return folder;
  }

  /** The address of a new SQLite file. */
  async newDatabase(): Promise<string> {
    return `sqlite:${join(await this.newFolder(), "bench.db")}`;
  }

  /** Has a process stopped when the scenario ends. */
  own<Process extends { stop(): Promise<void> }>(child: Process): Process {
    this.children.push(child);
    return child;
  }

  /** Starts a server alone. */
  async server<Exposed extends Calls & Pick<Server, "url"> = Server>(
    name: string,
    databaseUrl = this.options.databaseUrl,
    redisUrl = "",
  ) {
    if (name === "boardgameio") installPeers();
    const given = name === "colyseus-sqlite" ? undefined : databaseUrl;
    const env = { DATABASE_URL: given ?? (await this.newDatabase()), REDIS_URL: redisUrl };
    const server = this.own(startChild<Exposed>(`bench/servers/${name}`, { ...env, ...this.env }));
    return { server, url: await (server as Child<Pick<Server, "url">>).call("url") };
  }

  /** Starts a server and its driver. */
  async contender(name: string, databaseUrl?: string, redisUrl?: string): Promise<Contender> {
    const { server, url } = await this.server(name, databaseUrl, redisUrl);
    const driver = this.own(startChild<Driver>("bench/driver"));
    return { name, url, server, driver, seat: (count) => driver.call("open", name, url, count) };
  }

  /** Starts each of the servers that were asked for. */
  contenders(): Promise<Contender[]> {
    return Promise.all(this.options.only.map((name) => this.contender(name)));
  }

  async close(): Promise<void> {
    // The last first, so that no driver sees its server go.
    for (const child of this.children.toReversed()) await child.stop();
    for (const folder of this.folders) await rm(folder, { recursive: true, force: true });
  }
}

/** Says how far a run is, on standard error. */
export const progress = (line: string): void => console.error(line);
