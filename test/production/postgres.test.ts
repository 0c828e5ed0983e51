import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { chmodSync, readFileSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { TLSSocket } from "node:tls";
import Sqlite from "better-sqlite3";
import { gameRoom } from "facedown/server";
import pg from "pg";
import { expect, onTestFinished, test } from "vitest";
import { freePort, knock, program, startService } from "../../loadtest/services/service.ts";
import { audit } from "../../src/replay/audit.ts";
import { backUp, restore } from "../../src/store/backup.ts";
import { Store } from "../../src/store/store.ts";
import { operator } from "../deploys/operator.ts";
import { adding } from "../recovery/adding.ts";
import { twoAt } from "../recovery/table.ts";
import { serverFor } from "../room/wire.ts";
import { folderWith } from "../support/command.ts";
import { needing, testPostgres } from "../support/services.ts";

const postgres = await testPostgres();
const game = adding("staked", { stake: () => 100 });
const THEIRS =
  "create table settings (theme text primary key); create table ledger (id int primary key)";

async function open(url, options) {
  const store = await Store.open(url, undefined, options);
  onTestFinished(() => store.close());
  return store;
}

/** Plays a staked match to its end on a database, and audits it. */
async function playsOn(databaseUrl) {
  const { url } = await serverFor({ rooms: [gameRoom(game)], databaseUrl });
  const table = await twoAt(url, "staked");
  await table.add(2);
  await table.seats[0].act("resign");
  expect(await table.bob.get("/me")).toMatchObject({ balance: 10_100 });
  const store = await open(databaseUrl, { existing: "read" });
  expect(await audit(store, [game])).toMatchObject({ problem: undefined });
  return store;
}

/** A way to a database through this process. `meet` gets each client's socket first. */
async function relay(url, meet = async (socket) => socket) {
  const address = new URL(url);
  const port = Number(address.port);
  const sockets = [];
  const server = createServer(async (raw) => {
    const [near, far] = [await meet(raw.on("error", () => {})), connect(port, "127.0.0.1")];
    sockets.push(...[near, far].map((socket) => socket.on("error", () => {})));
    near.pipe(far).pipe(near);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => [server.close(), ...sockets.map((socket) => socket.destroy())].length);
  address.port = String(server.address().port);
  return { url: address.href, freeze: () => [server.close(), sockets.map((it) => it.unpipe())] };
}

test("a SQLite file in which another program has a table named `settings` is shared", async () => {
  const file = join(folderWith(), "shared.db");
  new Sqlite(file).exec(THEIRS).close();
  expect(await (await playsOn(`sqlite:${file}`)).findSetting("downtime")).toBe("0");
});

needing("postgres")("on PostgreSQL", () => {
  test("another program's `settings` and `ledger` are left alone, and a backup leaves them out", async () => {
    const url = await postgres.database();
    const client = new pg.Client(url);
    await client.connect();
    onTestFinished(() => client.end());
    await client.query(THEIRS);
    const [file, copy] = ["backup.db", "copy.db"].map((name) => join(folderWith(), name));
    await backUp(await playsOn(url), file);
    expect(await restore(file, `sqlite:${copy}`)).toMatchObject({ matches: 1, inputs: 5 });
    expect((await client.query("select from settings union all select from ledger")).rowCount).toBe(
      0,
    );
  });

  test("sslmode=require encrypts without checking the certificate, and verify-full checks it", async () => {
    const cwd = folderWith();
    const request = "req -x509 -newkey ed25519 -nodes -keyout key -out cert -subj /CN=test";
    execFileSync("openssl", request.split(" "), { cwd, stdio: "ignore" });
    const [key, cert] = ["key", "cert"].map((name) => readFileSync(join(cwd, name)));
    const { url } = await relay(await postgres.database(), async (socket) => {
      await once(socket, "data");
      socket.write("S");
      return new TLSSocket(socket, { isServer: true, key, cert });
    });
    expect((await open(`${url}?sslmode=require`)).format).toBeDefined();
    await expect(open(`${url}?sslmode=verify-full`)).rejects.toThrow("self-signed");
  });

  test("SIGTERM ends a server whose database has frozen", async () => {
    const { url, freeze } = await relay(await postgres.database());
    const server = await operator(url).serve();
    await twoAt(server.url, "holdem");
    freeze();
    expect(await server.stop("SIGTERM")).toBe(0);
    expect(server.output).toMatch(/stops without releasing|out of reach/);
  });

  test("two processes that seat one user at once keep to the limit on seats", async () => {
    const url = await postgres.database();
    const stores = [await open(url), await open(url)];
    const sit = (id) => ({
      match: id,
      lease: "l",
      create: {
        id,
        game: "g",
        origin: "",
        hosting: "",
        private: 0,
        created_at: 0,
        began: 0,
        status: "waiting",
        summary: "",
      },
      members: [{ user: "ann", match: id, seat: 0, open: 1, joined_at: 0 }],
      seating: { user: "ann", max: 3, reason: "Too many" },
    });
    const outcomes = await Promise.all(
      [0, 1, 2, 3, 4, 5].map((n) => stores[n % 2].write(sit(`m${n}`))),
    );
    expect(outcomes.filter(({ kind }) => kind === "stored")).toHaveLength(3);
  });
});

needing("postgres", "pgbouncer")("behind PgBouncer", () => {
  test("the server starts and plays in transaction mode", async () => {
    const [address, port, folder] = [
      new URL(await postgres.database()),
      await freePort(),
      folderWith(),
    ];
    const settings = `[databases]\n* = host=127.0.0.1 port=${address.port} user=facedown
[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = ${port}\nunix_socket_dir =
auth_type = any\npool_mode = transaction\n`;
    writeFileSync(join(folder, "pgbouncer.ini"), settings);
    chmodSync(folder, 0o755);
    const pooler = await startService({
      command: program("pgbouncer"),
      // It will not run as root.
      args: [...(process.getuid() === 0 ? ["-u", "nobody"] : []), "pgbouncer.ini"],
      folder,
      probe: () => knock(port),
      signal: "SIGKILL",
    });
    onTestFinished(() => pooler.stop());
    address.port = String(port);
    await playsOn(address.href);
  });
});
