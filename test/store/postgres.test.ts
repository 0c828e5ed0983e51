import { sql } from "kysely";
import { expect, test } from "vitest";
import { Heartbeat } from "../../src/process/heartbeat.ts";
import { chipsOf, ledgerOf } from "../../src/store/accounts.ts";
import { Commits } from "../../src/store/commits.ts";
import { needing, testPostgres } from "../support/services.ts";
import { buyingIn, creating, kinds, open, stepping } from "./writes.ts";

const postgres = await testPostgres();
const times = (count, make) => Promise.all(Array.from({ length: count }, (_, at) => make(at)));

async function stores(count) {
  const url = await postgres.database();
  return times(count, () => open(url));
}

needing("postgres")("several processes on one PostgreSQL", () => {
  test("all start at once on an empty database, and agree on its settings", async () => {
    const secrets = (await stores(8)).map((store, at) => store.setting("secret", `${at}`));
    expect(new Set(await Promise.all(secrets)).size).toBe(1);
  });

  test("of those that claim a free match at once, one gets it", async () => {
    const all = await stores(4);
    const heartbeats = await Promise.all(all.map((store) => Heartbeat.start(store, false)));
    await times(20, (match) => all[0].write(creating(`m${match}`)));
    const winners = await times(20, async (match) => {
      const claims = await times(4, (at) =>
        all[at].claimIfFree(`m${match}`, heartbeats[at].host, "x"),
      );
      return claims.filter(Boolean).length;
    });
    expect(winners).toEqual(Array(20).fill(1));
  });

  test("wallets that all draw on at once are granted once, and never overdrawn", async () => {
    const all = await stores(4);
    const users = ["ada", "Bo", "cy"];
    const outcomes = await times(4, async (at) => {
      const matches = users.map((user) => `${user}${at}`);
      await kinds(all[at], ...matches.map((match) => creating(match)));
      const seen = [];
      for (let step = 1; step <= 10; step++) {
        const group = users.map((user, place) => buyingIn(matches[place], step, user, 40));
        seen.push(...(await kinds(all[at], ...(at % 2 ? group.reverse() : group))));
      }
      return seen;
    });
    const count = (kind) => outcomes.flat().filter((outcome) => outcome === kind).length;
    expect([count("stored"), count("declined")]).toEqual([75, 45]);
    const [store] = all;
    for (const user of users) {
      expect(await chipsOf(store, user)).toEqual({ balance: 0, atTables: 1000 });
      const balances = (await ledgerOf(store.db, user, { limit: 99 })).map((it) => it.balance);
      expect(balances).toEqual(await times(26, (at) => at * 40));
    }
  });

  test("one that freezes inside a transaction loses its locks, and cannot commit", async () => {
    const [frozen, other] = await stores(2);
    await frozen.write(creating("a"));
    const stuck = frozen.db.transaction().execute(async (inside) => {
      await inside.updateTable("matches").set({ status: "over" }).execute();
      await other.claim("a", "other", "theirs");
    });
    await expect(stuck).rejects.toThrow();
    expect(await other.match("a")).toMatchObject({ status: "playing", lease: "theirs" });
  });

  test("a server's transactions have a time-out, and a command's have none", async () => {
    const url = await postgres.database();
    const limit = async ({ db }) =>
      (await db.transaction().execute((inside) => sql`show statement_timeout`.execute(inside)))
        .rows;
    expect(await limit(await open(url))).toEqual([{ statement_timeout: "5s" }]);
    expect(await limit(await open(url, {}))).toEqual([{ statement_timeout: "0" }]);
  });

  test("what was stored outlives a crash of the database, and the store carries on", async () => {
    const [store] = await stores(1);
    await store.write(creating("a"));
    await store.write(stepping("a", 1));
    await postgres.kill();
    expect(await kinds(store, stepping("a", 2))).toEqual(["unknown"]);
    await postgres.start();
    expect(await kinds(store, stepping("a", 2))).toEqual(["stored"]);
    expect(await store.entries("a", 1, 5)).toHaveLength(2);
  });
});

test("a group whose commit may have gone through is not tried again", async () => {
  let tries = 0;
  const commits = new Commits(async (writes, committing) => {
    if (tries++ > 0) return writes.map(() => ({ kind: "declined" }));
    committing();
    throw new Error("No answer");
  });
  expect(await kinds(commits, stepping("a", 1), stepping("b", 1))).toEqual(["unknown", "unknown"]);
});
