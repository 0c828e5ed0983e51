import { execFile } from "node:child_process";
import { chown, mkdtemp } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import pg from "pg";
import { freePort, program, type Service, startService } from "./service.ts";

/** A PostgreSQL of our own. `kill` is a crash, from which `start` recovers. */
export interface Postgres extends Service {
  /** Makes an empty database, and gives its address. */
  database(): Promise<string>;
}

/** PostgreSQL will not run as root. */
const NOBODY = 65534;

/** Starts PostgreSQL on a free loopback port, in a scratch folder. */
export async function startPostgres(): Promise<Postgres> {
  const initdb = program("initdb");
  const folder = await mkdtemp(join(tmpdir(), "facedown-postgres-"));
  const options = process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : undefined;
  if (options) await chown(folder, NOBODY, NOBODY);
  const setup = "-D data -U facedown -A trust -E UTF8 --no-locale --no-sync".split(" ");
  await promisify(execFile)(initdb, setup, { ...options, cwd: folder });

  const port = await freePort();
  const url = (database: string) => `postgres://facedown@127.0.0.1:${port}/${database}`;
  async function query(text: string): Promise<void> {
    const client = new pg.Client(url("postgres")).on("error", () => {});
    await client.connect();
    await client.query(text).finally(() => client.end());
  }
  const settings = [
    `port=${port}`,
    "listen_addresses=127.0.0.1",
    "unix_socket_directories=",
    "shared_buffers=32MB",
    // After a crash it syncs each of its files, unless it may sync them all at once.
    ...(process.platform === "linux" ? ["recovery_init_sync_method=syncfs"] : []),
  ];
  const service = await startService({
    command: join(dirname(initdb), "postgres"),
    args: ["-D", "data", ...settings.flatMap((setting) => ["-c", setting])],
    options,
    folder,
    probe: () => query("select 1"),
    signal: "SIGQUIT",
  });
  let databases = 0;
  return {
    ...service,
    async database() {
      const name = `facedown_${++databases}`;
      await query(`create database ${name}`);
      return url(name);
    },
  };
}
