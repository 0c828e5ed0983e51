import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { sql } from "kysely";
import { describe, expect, test } from "vitest";
import { systemClock } from "../../src/process/clock.ts";
import { Heartbeat } from "../../src/process/heartbeat.ts";
import { adjustChips, chipsOf, ledgerOf, refundsOf } from "../../src/store/accounts.ts";
import { freeOrphans } from "../../src/store/hosts.ts";
import {
  dueMatches,
  openMatchCount,
  openMatchesOf,
  pastMatchesOf,
  publicMatches,
} from "../../src/store/listings.ts";
import { usersNamed } from "../../src/store/users.ts";
import { scratchFolder } from "../support/server.ts";
import { needing, testPostgres } from "../support/services.ts";
import { buyingIn, creating, kinds, open, stepping } from "./writes.ts";

const postgres = await testPostgres();
const folder = scratchFolder();
const balanceOf = async (store, user) => (await chipsOf(store, user)).balance;
const ids = (rows) => rows.map(({ id }) => id);

/** Makes some processes seem to have last beaten a while ago. */
const silence = (store, ms, ...heartbeats) =>
  store.db
    .updateTable("hosts")
    .set({ seen_at: Date.now() - ms })
    .where(
      "id",
      "in",
      heartbeats.map(({ host }) => host),
    )
    .execute();

function suite(address) {
  const fresh = async () => open(await address());

  test("players from before names were stored can be searched for", async () => {
    const url = await address();
    const { db } = await open(url, { format: "0004-deploys" });
    const summaries = {
      a: JSON.stringify({ seats: [{ name: "Bo" }, { name: "Ada" }] }),
      b: "damaged",
    };
    for (const [match, summary] of Object.entries(summaries)) {
      const { alias, seeking, rematch, plans, ...row } = creating(match, { summary }).create;
      await db.insertInto("matches").values(row).execute();
      await db
        .insertInto("members")
        .values({ user: "ada", match, seat: 1, open: 1, joined_at: 1 })
        .execute();
    }
    expect(await usersNamed((await open(url)).db, "AD", 5)).toEqual([{ id: "ada", name: "Ada" }]);
  });

  test("inputs come back as they were stored, with numbers as numbers", async () => {
    const store = await fresh();
    await store.write(creating("a"));
    const steps = [1, 2, 3].map((step) => stepping("a", step));
    steps[1].entry.input = JSON.stringify({ name: "\0'; drop table inputs; -- 🂡 \ud800" });
    expect(await kinds(store, ...steps)).toEqual(["stored", "stored", "stored"]);
    expect(await store.entries("a", 2, 5)).toEqual([steps[1].entry, steps[2].entry]);
    expect(await store.match("a")).toEqual(creating("a").create);
    expect([await store.lastStep("a"), await store.lastStep("a", -1)]).toEqual([3, 0]);
  });

  test("the latest snapshot at or before a step is found", async () => {
    const store = await fresh();
    await store.write(creating("a"));
    const snapshot = (step) => ({ match: "a", step, position: "{}", checksum: step });
    for (const step of [10, 20])
      await store.write(stepping("a", step, { snapshot: snapshot(step) }));
    const found = await Promise.all([9, 19, 2 ** 31 - 1].map((step) => store.snapshot("a", step)));
    expect(found).toEqual([undefined, snapshot(10), snapshot(20)]);
  });

  test("a write that fails does not fail the others of its group", async () => {
    const store = await fresh();
    await kinds(store, creating("a"), creating("b"), creating("c"));
    await store.write(stepping("b", 1));
    const group = [stepping("a", 1), buyingIn("b", 1, "ada", 100), stepping("c", 1)];
    expect(await kinds(store, ...group)).toEqual(["stored", "unknown", "stored"]);
    expect(await balanceOf(store, "ada")).toBe(1000);
  });

  test("a room that has lost its lease stores nothing and pays nothing", async () => {
    const store = await fresh();
    await store.write(creating("a"));
    await store.claim("a", "host", "newer");
    expect(await kinds(store, buyingIn("a", 1, "ada", 100))).toEqual(["lost"]);
    expect(await store.claim("a", "host", "again", "a")).toBeUndefined();
    expect([await store.lastStep("a"), await balanceOf(store, "ada")]).toEqual([0, 1000]);
    expect(await kinds(store, stepping("a", 1, { lease: "newer" }))).toEqual(["stored"]);
  });

  test("a payment is booked with its input, or both are declined", async () => {
    const store = await fresh();
    await kinds(store, creating("a"), creating("b"));
    const group = [buyingIn("a", 1, "ada", 600), buyingIn("b", 1, "ada", 600)];
    expect(await kinds(store, ...group)).toEqual(["stored", "declined"]);
    expect(await chipsOf(store, "ada")).toEqual({ balance: 400, atTables: 600 });
    expect(await store.lastStep("b")).toBe(0);
    expect(await ledgerOf(store.db, "ada", { limit: 5 })).toMatchObject([
      { number: 2, kind: "buy-in", amount: 600, balance: 400 },
      { number: 1, kind: "grant", amount: 1000 },
    ]);
    expect(await refundsOf(store.db, "a")).toMatchObject([{ user: "ada", amount: -600 }]);
  });

  test("listings are paged, newest first", async () => {
    const store = await fresh();
    const member = (match, open) => [{ user: "ada", match, seat: 0, open, joined_at: 1 }];
    await kinds(
      store,
      { ...creating("a", { wake: 5 }), members: member("a", 1) },
      { ...creating("b", { status: "over" }), members: member("b", 0) },
      { ...creating("c", { wake: 50 }), members: member("c", 1) },
      creating("d", { private: 1, wake: 1 }),
    );
    const { db } = store;
    const listed = (page) => publicMatches(db, "game", ["playing", "over"], page).then(ids);
    expect(await listed({ limit: 2 })).toEqual(["c", "b"]);
    expect(await listed({ limit: 2, after: "b" })).toEqual(["a"]);
    expect(ids(await openMatchesOf(db, "ada"))).toEqual(["c", "a"]);
    expect(ids(await pastMatchesOf(db, "ada", { limit: 5, after: "c" }))).toEqual(["b"]);
    expect(await openMatchCount(db, "ada")).toBe(2);
    expect(ids(await dueMatches(db, ["game"], 10, 5))).toEqual(["d", "a"]);
  });

  test("a silent process's matches are freed, and it learns of that", async () => {
    const store = await fresh();
    const [quiet, lively] = [
      await Heartbeat.start(store, false),
      await Heartbeat.start(store, false),
    ];
    await store.write(creating("a", { host: quiet.host }));
    await silence(store, 0, quiet, lively);
    await lively.beat(600_000);
    expect(await store.claimIfFree("a", lively.host, "theirs")).toBeUndefined();

    await silence(store, 60_000, quiet);
    await silence(store, 0, lively);
    await lively.beat();
    const freed = { host: null, lease: null, wake: expect.any(Number), began: 15_000 };
    expect(await store.match("a")).toMatchObject(freed);
    const { lapses } = quiet;
    await quiet.beat();
    expect(quiet.lapses).toBe(lapses + 1);
  });

  test("an outage is booked once, and nobody is taken for dead", async () => {
    const store = await fresh();
    let away = 0;
    const clock = { ...systemClock, elapsed: () => performance.now() + away };
    const start = () => Heartbeat.start(store, false, clock);
    const heartbeats = [await start(), await start()];
    await store.write(creating("a", { host: heartbeats[0].host }));
    await silence(store, 3_603_000, ...heartbeats);
    away = 3_603_000;
    await Promise.all(heartbeats.map((heartbeat) => heartbeat.beat()));
    expect(heartbeats.map((heartbeat) => Math.round(heartbeat.wall(0) / 3_600_000))).toEqual([
      1, 1,
    ]);
    expect(await store.match("a")).toMatchObject({ host: heartbeats[0].host });
  });

  test("a match whose process is not among the hosts is freed", async () => {
    const store = await fresh();
    const heartbeat = await Heartbeat.start(store, false);
    await kinds(store, creating("a", { host: "gone" }), creating("b", { host: heartbeat.host }));
    await freeOrphans(store.db, heartbeat.now());
    expect(ids(await dueMatches(store.db, ["game"], heartbeat.now(), 5))).toEqual(["a"]);
  });

  test("one key that is given for several users at once moves chips once", async () => {
    const store = await fresh();
    const adjusted = await Promise.all(
      ["a", "b", "c", "d"].map((user) => adjustChips(store, { user, key: "one", amount: 5 })),
    );
    const wallets = await store.db.selectFrom("wallets").select("balance").execute();
    expect([adjusted.filter(({ isNew }) => isNew).length, wallets]).toEqual([
      1,
      [{ balance: 1005 }],
    ]);
  });

  test("a database from a newer version is refused, untouched", async () => {
    const url = await address();
    const { db } = await open(url);
    await sql`delete from facedown_migration where name like '0003%'`.execute(db);
    await sql`drop table agents`.execute(db);
    await sql`insert into facedown_migration values ('9999-future', '9999')`.execute(db);
    const tables = await db.introspection.getTables();
    await expect(open(url)).rejects.toThrow(/newer version.*9999-future/);
    expect(await db.introspection.getTables()).toEqual(tables);
  });
}

describe("the store on SQLite", () => suite(() => `sqlite:${join(folder, `${randomUUID()}.db`)}`));
needing("postgres")("the store on PostgreSQL", () => suite(() => postgres.database()));
