import { execFile } from "node:child_process";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { Client } from "facedown/client";
import { describe, expect, onTestFinished, test } from "vitest";
import { game } from "../../rooms/holdem/rules.ts";
import { audit } from "../../src/replay/audit.ts";
import { backUp, restore } from "../../src/store/backup.ts";
import { prune } from "../../src/store/prune.ts";
import { Store } from "../../src/store/store.ts";
import { guest } from "../support/guest.ts";
import { spawnServer } from "../support/process.ts";
import { scratchFolder } from "../support/server.ts";
import { needing, testPostgres } from "../support/services.ts";

const folder = scratchFolder();
const postgres = await testPostgres();
let files = 0;
const newFile = () => join(folder, `${files++}.db`);
const newSqlite = async () => `sqlite:${newFile()}`;

async function open(url) {
  const store = await Store.open(url);
  onTestFinished(() => store.close());
  return store;
}

const facedown = (DATABASE_URL, ...args) =>
  promisify(execFile)(process.execPath, ["dist/main.js", ...args], {
    env: { ...process.env, DATABASE_URL },
  });

/** A player who checks and calls at a table of bots, as fast as the server lets them. */
async function keepPlaying(url) {
  const client = new Client(url);
  const session = await client.create("holdem", { bots: 3, pace: 0, turnSeconds: 0, buyIn: 2000 });
  onTestFinished(() => session.close());
  const play = () => {
    const offer = ["postBlind", "check", "call", "show"].find((name) =>
      session.turn?.offers.some((one) => one.name === name),
    );
    if (offer) void session.move(offer);
    else if (session.state.seats[0].status === "away") void session.act("topUp", { amount: 200 });
  };
  session.on("update", play);
  play();
  await expect.poll(() => session.state.round).toBeGreaterThan(2);
  return { client, session };
}

async function backsUpAndRestores(from, to) {
  const server = await spawnServer({ DATABASE_URL: from });
  const players = await Promise.all([1, 2, 3].map(() => keepPlaying(server.url)));
  const acknowledged = players.map(({ session }) => session.state.step);
  const file = newFile();
  expect((await facedown(from, "backup", file)).stdout).toMatch(/^Wrote 3 matches/);
  expect(statSync(file).mode & 0o777).toBe(0o600);
  for (const { session } of players) session.close();
  await server.stop();

  const bytes = readFileSync(file);
  await restore(file, to);
  expect(readFileSync(file).equals(bytes)).toBe(true);
  expect(await audit(await open(to), [game])).toMatchObject({ problem: undefined });
  const restored = await spawnServer({ DATABASE_URL: to });
  for (const [at, { client, session }] of players.entries()) {
    const back = await (await guest(restored.url, undefined, client.token)).joinById(session.id);
    expect(back.update.seat).toBe(0);
    expect(back.update.step).toBeGreaterThanOrEqual(acknowledged[at]);
    expect(await back.act("leave")).toHaveProperty("step");
  }
}

describe("on SQLite", () => {
  test("a backup taken under load restores, passes the audit, and its matches resume", async () =>
    backsUpAndRestores(await newSqlite(), await newSqlite()));
});

needing("postgres")("on PostgreSQL", () => {
  test("a backup taken under load restores, passes the audit, and its matches resume", async () =>
    backsUpAndRestores(await postgres.database(), await postgres.database()));

  test("the SQLite database of a server that was killed moves in whole, and is pruned there", async () => {
    const file = newFile();
    const server = await spawnServer({ DATABASE_URL: `sqlite:${file}` });
    const { session } = await keepPlaying(server.url);
    const { step } = session.state;
    await server.stop();
    const target = await postgres.database();
    expect((await facedown(target, "restore", file)).stdout).toMatch(/^Restored 1 matches/);
    const store = await open(target);
    expect(await store.lastStep(session.id)).toBeGreaterThanOrEqual(step);
    expect(await audit(store, [game])).toEqual(await audit(await open(`sqlite:${file}`), [game]));
    await expect(restore(file, target)).rejects.toThrow("not empty: it has matches");
    expect(await store.setting("token-secret", "lost")).not.toBe("lost");
    expect(await prune(store, Date.now())).toEqual({ deleted: 0, left: 0 });
  });
});

test("a backup overwrites nothing, and a file that is not ours is refused by name", async () => {
  const file = newFile();
  writeFileSync(file, "Dear diary, this is no database at all.");
  await expect(backUp(await open(await newSqlite()), file)).rejects.toThrow("exists already");
  await expect(restore(file, await newSqlite())).rejects.toThrow(
    `${file} is not a Facedown database`,
  );
  await expect(restore(newFile(), await newSqlite())).rejects.toThrow("There is no file");
});

test("restoring a backup writes nothing beside it, so its folder may be read-only", async () => {
  const shelf = join(folder, "shelf");
  await backUp(await open(await newSqlite()), join(shelf, "backup.db"));
  await restore(join(shelf, "backup.db"), await newSqlite());
  expect(readdirSync(shelf)).toEqual(["backup.db"]);
});

test("pruning deletes old finished matches, and leaves open ones and the ledger", async () => {
  const url = await newSqlite();
  const server = await spawnServer({ DATABASE_URL: url });
  const ada = await guest(server.url, "Ada");
  const finished = await ada.create("arena", { seats: 2, bots: 1, rules: { stake: 50 } });
  const unfinished = await ada.create("holdem");
  expect(await finished.act("resign")).toHaveProperty("step");
  await finished.until(({ state }) => state.over);
  await server.stop("SIGKILL");

  const store = await open(url);
  const before = await audit(store, [game]);
  expect(await prune(store, Date.now() - 3_600_000)).toEqual({ deleted: 0, left: 0 });
  expect(await prune(store, Date.now(), true)).toEqual({ deleted: 1, left: 0 });
  expect((await facedown(url, "prune", "--older-than", "0")).stdout).toBe("Deleted 1 matches.\n");
  expect([
    await store.lastStep(finished.room.roomId),
    await store.lastStep(unfinished.room.roomId),
  ]).toEqual([0, 1]);
  expect(await store.match(finished.room.roomId)).toBeUndefined();
  expect(await audit(store, [game])).toEqual({ ...before, problem: undefined });
});
