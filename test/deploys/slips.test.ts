import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import Sqlite from "better-sqlite3";
import pg from "pg";
import { expect, onTestFinished, test } from "vitest";
import { CLOSE } from "../../src/protocol/messages.ts";
import { twoAt } from "../recovery/table.ts";
import { folderWith, start } from "../support/command.ts";
import { reach } from "../support/guest.ts";
import { needing, testPostgres } from "../support/services.ts";
import { games, operator, play, rejoin } from "./operator.ts";

const postgres = await testPostgres();
const ONE = { amount: 1 };
const failing = (words) => ({ code: 1, err: expect.stringContaining(words) });
const health = async ({ url }) => (await fetch(`${url}/healthz`)).json();

/** Folds hand after hand. Gives the cards of each new hand, and the id of each turn that opened. */
async function foldHands(seats, count) {
  const [hands, turns] = [new Map(), new Set()];
  const from = seats[0].state.round;
  const open = seats.map(({ update }) => update.turn?.id);
  for (;;) {
    const asked = await Promise.race(seats.map((seat) => seat.until(({ update }) => update.turn)));
    await reach(seats, asked.update.step);
    const { round } = asked.state;
    if (round > from + count) return { hands: [...hands.values()], turns: [...turns] };
    if (round > from) hands.set(round, seats.map(({ state }, at) => state.seats[at].hand).join());
    if (!open.includes(asked.update.turn.id)) turns.add(asked.update.turn.id);
    const { offers } = asked.update.turn;
    const { name } = offers.find(({ name }) => name === "fold") ?? offers[0];
    await reach(seats, (await asked.move(name)).step);
  }
}

test("after a restore the cards are fresh and the turn ids new; and no restore runs beside a server", async () => {
  const { serve, run, file, folder } = operator();
  const server = await serve();
  const table = await twoAt(server.url, "holdem", { turnSeconds: 0 });
  await foldHands(table.seats, 1);
  const backup = join(folder, "backup.db");
  await run(["backup", backup]);
  const first = await foldHands(table.seats, 20);

  const bytes = readFileSync(backup);
  const refused = await Promise.all([
    run(["restore", backup]),
    run(["replay", "export", table.id, backup]),
  ]);
  expect(refused).toMatchObject([failing("A server is running"), failing("exists already")]);
  expect(readFileSync(backup).equals(bytes)).toBe(true);

  await server.stop("SIGTERM");
  rmSync(file);
  expect(await run(["restore", backup])).toMatchObject({ code: 0 });
  await serve(undefined, { PORT: server.port });
  const second = await foldHands(await rejoin(table), 20);
  expect(new Set([...first.hands, ...second.hands]).size).toBeGreaterThan(38);
  expect(second.turns.length).toBeGreaterThanOrEqual(20);
  expect(second.turns.filter((id) => first.turns.includes(id))).toEqual([]);
});

test("a second server on a SQLite file refuses, and a server whose files are gone acknowledges nothing", async () => {
  const { serve, run, file, folder } = operator();
  const server = await serve("first");
  const table = await twoAt(server.url, "race");
  const again = ["serve", ...games("first")];
  const rivals = await Promise.all([run(again), run(again, { PORT: server.port })]);
  expect(rivals).toMatchObject([failing("A server is running"), failing("A server is running")]);
  await table.add(2);
  expect(table.seats.map(({ closed }) => closed)).toEqual([undefined, undefined]);

  const backup = join(folder, "backup.db");
  await run(["backup", backup]);
  for (const name of readdirSync(folder)) if (name.startsWith("live")) rmSync(join(folder, name));
  writeFileSync(file, readFileSync(backup));
  for (let tries = 0; tries < 3; tries++) {
    expect(await table.seats[0].move("add", ONE)).toMatchObject({ code: "unavailable" });
  }
  expect(await health(server)).toEqual({
    ready: false,
    problem: expect.stringContaining("deleted"),
  });

  await server.stop("SIGTERM");
  await serve("first", { PORT: server.port });
  expect((await rejoin(table))[0].state.count).toBe(2);
});

test(".env is obeyed, and a start without its TOKEN_SECRET is refused", async () => {
  const secret = `TOKEN_SECRET=${"s".repeat(32)}`;
  const lines = [secret, "# As Notepad saves it", "GUESTS=false", "DATABASE_URL='sqlite:my.db '"];
  const cwd = folderWith({ ".env": `\uFEFF${lines.join("\r\n")}` });
  const serve = () =>
    start([process.execPath, resolve("dist/main.js"), "serve", ...games("first")], { cwd });
  const server = serve();
  const signIn = await fetch(`${await server.ready()}/auth/anonymous`, { method: "POST" });
  expect(signIn.status).toBe(401);
  const files = readdirSync(cwd).filter((name) => name !== ".env");
  expect(files).toContain("my.db-wal");
  expect(files.map((name) => statSync(join(cwd, name)).mode & 0o077)).toEqual(files.map(() => 0));
  server.child.kill("SIGTERM");
  await server.ended;

  writeFileSync(join(cwd, ".env"), lines.slice(1).join("\n"));
  expect(await serve().ended).toMatchObject(failing("TOKEN_SECRET is not set, but guests' tokens"));
});

test("an address that cannot be meant is refused by its variable's name", async () => {
  const { run } = operator();
  const addresses = ["sqlite:~/x.db", "postgres://me:pass#word@127.0.0.1:1/db"];
  const ends = await Promise.all(
    addresses.map((DATABASE_URL) => run(["backup", "x"], { DATABASE_URL })),
  );
  expect(ends).toMatchObject([
    failing("DATABASE_URL: has a ~"),
    failing("DATABASE_URL: is not a valid"),
  ]);
  expect(ends[1].err).not.toContain("pass#word");
});

test("commands refuse another program's database, and write nothing to it", async () => {
  const { run, file, folder } = operator();
  new Sqlite(file).exec("create table recipes (name text)").close();
  const bytes = readFileSync(file);
  const commands = [
    ["backup", join(folder, "backup.db")],
    ["audit", ...games("first")],
    ["prune", "--older-than", "1", "--dry-run"],
  ];
  for (const end of await Promise.all(commands.map((words) => run(words)))) {
    expect(end).toMatchObject(failing("is not a Facedown database. Check DATABASE_URL."));
  }
  expect(readdirSync(folder)).toEqual(["live.db"]);
  expect(readFileSync(file).equals(bytes)).toBe(true);
});

needing("postgres")("on PostgreSQL", () => {
  test("a database that comes back behind takes the match back, and every commit is synced", async () => {
    const url = await postgres.database();
    const db = new pg.Client(url);
    await db.connect();
    onTestFinished(() => db.end());
    await db.query(`alter database ${db.database} set synchronous_commit = off`);
    const { serve, run } = operator(url);
    expect(await run(["audit", ...games("first")])).toMatchObject(failing("is not a Facedown"));
    expect((await db.query("select from pg_tables where schemaname = 'public'")).rowCount).toBe(0);

    const server = await serve("first");
    await db.query(
      "alter table inputs add synced text default current_setting('synchronous_commit')",
    );
    const table = await twoAt(server.url, "race");
    await table.add(5);
    await db.query("delete from inputs where step > 4");
    await table.seats[1].move("add", ONE).catch(() => {});
    for (const seat of table.seats) await seat.until(({ closed }) => closed);
    expect(table.seats[1]).toMatchObject({ closed: { code: CLOSE.moved }, update: { step: 7 } });

    const seats = await rejoin(table);
    expect(seats[0].state.count).toBe(2);
    await play(seats, "add", { amount: 3 });
    const { rows } = await db.query("select step, synced from inputs order by step");
    expect(rows).toEqual([1, 2, 3, 4, 5, 6, 7, 8].map((step) => ({ step, synced: "on" })));
    expect(await run(["audit", ...games("first")])).toMatchObject({ code: 0 });
  });
});
