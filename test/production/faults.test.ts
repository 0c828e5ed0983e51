import { spawn } from "node:child_process";
import { once } from "node:events";
import { openSync } from "node:fs";
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { Client } from "facedown/client";
import { gameRoom } from "facedown/server";
import { Redis } from "ioredis";
import { expect, onTestFinished, test } from "vitest";
import { startRedis } from "../../loadtest/services/redis.ts";
import { freePort } from "../../loadtest/services/service.ts";
import { operator, rejoin } from "../deploys/operator.ts";
import { adding } from "../recovery/adding.ts";
import { twoAt } from "../recovery/table.ts";
import { serverFor } from "../room/wire.ts";
import { BUNDLED_COMMAND } from "../support/build.ts";
import { folderWith } from "../support/command.ts";
import { guest } from "../support/guest.ts";
import { needing, testPostgres } from "../support/services.ts";

const postgres = await testPostgres();
const statusOf = (url, path) =>
  fetch(url + path).then(
    ({ status }) => status,
    () => 0,
  );
const TOP_UP = ["topUp", { amount: 1 }];

test("while another program holds SQLite's lock, reads are answered and moves wait without blocking", async () => {
  const file = join(folderWith(), "live.db");
  const { url } = await serverFor({
    rooms: [gameRoom(adding("adding"))],
    databaseUrl: `sqlite:${file}`,
  });
  const { seats, ann, path, add } = await twoAt(url, "adding");
  const other = new Sqlite(file).exec("begin immediate");
  const order = [];
  const move = seats[0].move("add", { amount: 1 }).then(({ code }) => order.push(code));
  for (let reads = 0; reads < 3; reads++)
    order.push(await statusOf(url, "/livez"), (await ann.fetch(path)).status);
  await move;
  expect(order).toEqual([...Array(6).fill(200), "unavailable"]);
  other.close();
  await expect
    .poll(() => seats[0].move("add", { amount: 1 }), { interval: 100 })
    .toEqual({ step: 3 });
  await seats[1].until(({ update }) => update.step === 3);
  await add(1);
});

test("pruning 2,000 matches beside live play refuses no move", async () => {
  const { serve, run, file } = operator();
  const { seats } = await twoAt((await serve()).url, "holdem", { turnSeconds: 0 });
  new Sqlite(file)
    .exec(`
    with recursive n(i) as (select 1 union all select i + 1 from n where i < 2000)
    insert into matches (id, game, origin, hosting, private, created_at, began, status, summary)
    select 'old' || i, 'old', '', '', 0, 0, 0, 'over', '' from n;
    with recursive n(i) as (select 1 union all select i + 1 from n where i < 30)
    insert into inputs select id, i, '{}', 0, 0, 0, 0 from matches, n where game = 'old'`)
    .close();
  let pruned: unknown;
  void run(["prune", "--older-than", "1"]).then(({ out }) => (pruned = out));
  const codes = new Set();
  for (let out = true; pruned === undefined; out = !out) {
    codes.add((await seats[0].act(out ? "sitOut" : "sitIn")).code);
  }
  expect([pruned, codes.has("unavailable"), codes.has(undefined)]).toEqual([
    "Deleted 2000 matches.\n",
    false,
    true,
  ]);
});

test.runIf(process.platform === "linux")(
  "a server whose log cannot be written plays on",
  async () => {
    const PORT = String(await freePort());
    const env = {
      PORT,
      LOG_LEVEL: "debug",
      DATABASE_URL: `sqlite:${join(folderWith(), "live.db")}`,
    };
    const stdio = ["ignore", openSync("/dev/full", "w"), "inherit"];
    const child = spawn(process.execPath, [BUNDLED_COMMAND, "serve"], { env, stdio });
    onTestFinished(() => child.kill("SIGKILL"));
    const url = `http://127.0.0.1:${PORT}`;
    await expect
      .poll(() => statusOf(url, "/healthz"), { timeout: 100_000, interval: 100 })
      .toBe(200);
    const { seats, ann } = await twoAt(url, "holdem");
    // Colyseus logs each join that is refused.
    for (let lines = 0; lines < 3; lines++)
      await expect(ann.create("holdem", { buyIn: 1 })).rejects.toThrow();
    await expect(ann.create("none")).rejects.toThrow();
    expect(await seats[0].act(...TOP_UP)).toHaveProperty("step");
    child.kill("SIGTERM");
    expect((await once(child, "exit"))[0]).toBe(0);
  },
);

test("rules that never return are reported, and after a restart only their match is held", async () => {
  const { serve } = operator();
  const first = await serve("../production/looping");
  const [stuck, other] = [await twoAt(first.url, "looping"), await twoAt(first.url, "looping")];
  const session = await new Client(first.url, stuck.ann.token).join("looping", stuck.id);
  onTestFinished(() => session.close());
  void session.move("add", { amount: 7 });
  await first.exited;
  expect(JSON.parse(first.output.trim().split("\n").at(-1))).toMatchObject({
    level: 60,
    match: stuck.id,
  });

  const second = await serve("../production/looping", { PORT: first.port });
  await expect.poll(() => session.reason, { timeout: 100_000 }).toContain("on hold");
  expect(second.output).toMatch(new RegExp(`ran for over 5000 ms.*"match":"${stuck.id}"`));
  await expect(stuck.bob.joinById(stuck.id)).rejects.toMatchObject({ code: 527 });
  expect(await (await rejoin(other))[0].move("add", { amount: 1 })).toEqual({ step: 3 });
});

needing("postgres", "redis")("in a cluster", () => {
  test("a changed Redis password is an outage like any other, and a leave ends while Redis is full", async () => {
    const redis = await startRedis();
    const admin = new Redis(redis.url);
    onTestFinished(() => [admin.disconnect(), redis.stop()][1]);
    await admin.config("SET", "requirepass", "hunter2");
    const PORT = String(await freePort());
    const server = await operator(await postgres.database()).serve(undefined, {
      PORT,
      PUBLIC_ADDRESS: `127.0.0.1:${PORT}`,
      REDIS_URL: redis.url.replace("//", "//:hunter2@"),
      LOG_LEVEL: "debug",
    });
    const health = () => statusOf(server.url, "/healthz");
    const { seats } = await twoAt(server.url, "holdem", { turnSeconds: 0 });

    await admin.config("SET", "requirepass", "another");
    for (const type of ["normal", "pubsub"]) await admin.client("KILL", "TYPE", type);
    await expect.poll(health, { interval: 100 }).toBe(503);
    expect(await seats[0].act(...TOP_UP)).toHaveProperty("step");
    await admin.config("SET", "requirepass", "hunter2");
    await expect.poll(health, { interval: 100 }).toBe(200);
    const waiting = await (await guest(server.url, "Cy")).joinOrCreate("backgammon");
    expect(server.output).toContain("Redis refuses commands");
    expect(server.output).not.toContain("hunter2");

    await admin.config("SET", "maxmemory", "1");
    expect(await waiting.room.leave()).toBe(4000);
    await admin.config("SET", "maxmemory", "0");
  });
});
