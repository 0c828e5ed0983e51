import dns from "node:dns";
import { Migrator, sql } from "kysely";
import pg from "pg";
import { expect, onTestFinished, test, vi } from "vitest";
import { prune } from "../../src/store/prune.ts";
import { needing, testPostgres } from "../support/services.ts";
import { creating, kinds, open } from "./writes.ts";

const postgres = await testPostgres();

async function run(url, ...statements) {
  const client = new pg.Client(url);
  await client.connect();
  for (const statement of statements) await client.query(statement);
  await client.end();
}

const inSchema = (url, schema) => `${url}?options=-c%20search_path%3D${schema}`;

needing("postgres")("an operator's own PostgreSQL", () => {
  test("two deployments keep apart in two schemas of one database", async () => {
    const url = await postgres.database();
    await run(url, "create schema one", "create schema two");
    const [one, two] = [await open(inSchema(url, "one")), await open(inSchema(url, "two"))];
    expect(await kinds(one, creating("a"))).toEqual(["stored"]);
    expect(await two.match("a")).toBeUndefined();
    await expect(open(inSchema(url, "three"))).rejects.toThrow("search_path");
  });

  test("another app's migrations are not taken for ours, nor ours for theirs", async () => {
    const url = await postgres.database();
    const { db } = await open(url);
    const provider = { getMigrations: async () => ({ theirs: { async up() {} } }) };
    expect((await new Migrator({ db, provider }).migrateToLatest()).error).toBeUndefined();
    expect(await kinds(await open(url), creating("a"))).toEqual(["stored"]);
  });

  test("a database that cannot hold every name is refused", async () => {
    const url = await postgres.database();
    await run(url, "create database latin encoding 'LATIN1' template template0");
    await expect(open(new URL("latin", url).href)).rejects.toThrow("must be in UTF8");
  });

  test("text is ordered as in SQLite, whatever the database's locale", async () => {
    const url = await postgres.database();
    await run(
      url,
      "create database english locale_provider icu icu_locale 'en' template template0",
    );
    const { db } = await open(new URL("english", url).href);
    const rows = ["a", "B"].map((owner) => ({ owner, balance: 0, entries: 0 }));
    await db.insertInto("wallets").values(rows).execute();
    expect((await sql`select 'a' < 'B' as holds`.execute(db)).rows).toEqual([{ holds: true }]);
    const ordered = await db.selectFrom("wallets").select("owner").orderBy("owner").execute();
    expect(ordered).toEqual([{ owner: "B" }, { owner: "a" }]);
  });

  test("matches can be pruned before any time, whole or not", async () => {
    const store = await open(await postgres.database());
    await store.write(creating("a", { status: "over", created_at: 1000 }));
    const counts = [-1e30, 999.5, 1000.5].map((before) =>
      prune(store, before, true).then(({ deleted }) => deleted),
    );
    expect(await Promise.all(counts)).toEqual([0, 0, 1]);
  });

  test("one that is down says so, also under a name with several addresses", async () => {
    const url = await postgres.database();
    const lookup = vi.spyOn(dns, "lookup").mockImplementation((_name, _options, answer) =>
      answer(null, [
        { address: "127.0.0.1", family: 4 },
        { address: "::ffff:127.0.0.1", family: 6 },
      ]),
    );
    onTestFinished(() => lookup.mockRestore());
    await postgres.kill();
    await expect(open(url.replace("127.0.0.1", "localhost"))).rejects.toThrow("ECONNREFUSED");
  });
});
