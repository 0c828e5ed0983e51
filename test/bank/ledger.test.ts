import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { matchMaker } from "@colyseus/core";
import Sqlite from "better-sqlite3";
import { checkReceipt } from "facedown/client";
import { gameRoom } from "facedown/server";
import { describe, expect, onTestFinished, test } from "vitest";
import { hashOf } from "../../src/bank/books.ts";
import { audit } from "../../src/replay/audit.ts";
import { theHost } from "../../src/room/host.ts";
import { voidMatch } from "../../src/runner/hold.ts";
import { Store } from "../../src/store/store.ts";
import { testClock } from "../support/clock.ts";
import { guest } from "../support/guest.ts";
import { scratchFolder, testServer } from "../support/server.ts";
import { claiming, giving } from "./games.ts";

const clock = testClock();
const rooms = [gameRoom(giving), gameRoom(claiming)];
const { url, databaseUrl } = await testServer({ rooms, clock });
const folder = scratchFolder();

function sqlite(address = databaseUrl) {
  const database = new Sqlite(address.slice("sqlite:".length));
  onTestFinished(() => void database.close());
  return database;
}

async function audited(address = databaseUrl) {
  const store = await Store.open(address);
  return audit(store, [giving, claiming]).finally(() => store.close());
}

async function table(options = {}) {
  const [ada, bo] = [await guest(url, "Ada"), await guest(url, "Bo")];
  const first = await ada.create("giving", options);
  const second = await bo.joinById(first.room.roomId);
  await first.until(({ update }) => update.turn);
  return { ada, bo, first, second, id: first.room.roomId };
}

const lines = (entries) => entries.map((e) => `${e.kind} ${e.amount} ${e.from}>${e.to}`).reverse();

test("a new user is granted their chips once, however many ask at the same moment", async () => {
  const ada = await guest(url, "Ada");
  const answers = await Promise.all([1, 2, 3].map(() => ada.get("/me")));
  expect(answers).toMatchObject(Array(3).fill({ name: "Ada", balance: 10_000, atTables: 0 }));
  expect(lines(await ada.get("/me/ledger"))).toEqual(["grant 10000 house>wallet"]);
});

test("someone who leaves in a round is paid when it ends, top-up included, with a receipt", async () => {
  const { ada, bo, first, second } = await table();
  await second.act("topUp", { amount: 50 });
  await second.act("leave");
  expect(await bo.get("/me")).toMatchObject({ balance: 9850, atTables: 150 });
  await first.move("give", { amount: 30 });
  await second.until(({ update }) => update.seat === null);

  expect(await bo.get("/me")).toMatchObject({ balance: 10_030, atTables: 0 });
  expect(await ada.get("/me")).toMatchObject({ balance: 9900, atTables: 70 });
  const entries = await bo.get("/me/ledger");
  expect(lines(entries)).toEqual([
    "grant 10000 house>wallet",
    "buy-in 100 wallet>seat",
    "buy-in 50 wallet>seat",
    "result 30 pot>seat",
    "cash-out 180 seat>wallet",
  ]);
  const { receipt } = second.update;
  expect(first.updates.filter((update) => update.receipt)).toEqual([]);
  expect(await checkReceipt(receipt, entries)).toBe(true);
  expect(await checkReceipt(receipt, entries.toSpliced(2, 1))).toBe(false);
  expect(await checkReceipt(receipt, entries.with(1, { ...entries[1], amount: 3 }))).toBe(false);
});

test("someone who leaves with nothing gets a receipt too", async () => {
  const { ada, first } = await table();
  await first.move("give", { amount: 100 });
  await first.act("leave");
  expect(await checkReceipt(first.update.receipt, await ada.get("/me/ledger"))).toBe(true);
});

test("the winner takes the stakes", async () => {
  const [ada, bo] = [await guest(url, "Ada"), await guest(url, "Bo")];
  const first = await ada.create("claiming");
  await bo.joinById(first.room.roomId);
  await first.until(({ update }) => update.turn);
  await first.move("win");
  expect([(await ada.get("/me")).balance, (await bo.get("/me")).balance]).toEqual([10_500, 9500]);
});

test.each([
  [{ turnSeconds: 9 }, 11],
  [{ turnSeconds: 60, bankSeconds: 120, idleSeconds: 599 }, 12],
])("a stranger stakes chips on %j only by asking for it", async (clock, stake) => {
  const rules = { stake };
  const { room } = await (await guest(url, "Ada")).create("claiming", { rules, ...clock });
  const unwary = await (await guest(url, "Bo")).joinOrCreate("claiming", { rules });
  const willing = await (await guest(url, "Cy")).joinOrCreate("claiming", { rules, ...clock });
  expect([unwary, willing].map((seen) => seen.room.roomId === room.roomId)).toEqual([false, true]);
});

test("one user at many tables at once cannot spend more than they have", async () => {
  const ada = await guest(url, "Ada");
  const tries = await Promise.allSettled(
    Array.from({ length: 8 }, () => ada.create("giving", { buyIn: 3000 })),
  );
  const refusals = tries.flatMap(({ reason }) => reason?.message ?? []);
  expect(refusals).toEqual(Array(5).fill("Not enough chips: that takes 3000, and you have 1000."));
  const seated = tries.find(({ value }) => value).value;
  expect(await seated.act("topUp", { amount: 1001 })).toMatchObject({ code: "bad-args" });
  expect(seated.state.seats[0].chips).toBe(3000);
  expect(await ada.get("/me")).toMatchObject({ balance: 1000, atTables: 9000 });
});

test("an action that is sent twice is paid once", async () => {
  const { ada, first } = await table();
  const topUp = { id: "once", name: "topUp", args: { amount: 7 } };
  const [one, other] = await Promise.all([
    first.request("act", topUp),
    first.request("act", topUp),
  ]);
  expect(other).toEqual(one);
  expect((await ada.get("/me")).balance).toBe(9893);
});

test("rules that make a chip lose the move, and nothing is booked", async () => {
  const { ada, first } = await table();
  expect(await first.move("mint")).toMatchObject({ code: "internal" });
  expect(await ada.get("/me")).toMatchObject({ balance: 9900, atTables: 100 });
});

test("a table that nobody comes to is refunded", async () => {
  const ada = await guest(url, "Ada");
  await (await ada.create("giving", { idleSeconds: 1 })).room.leave();
  const balanceLater = () => clock.advance(1000).then(async () => (await ada.get("/me")).balance);
  await expect.poll(balanceLater, { interval: 100 }).toBe(10_000);
  expect(lines(await ada.get("/me/ledger")).at(-1)).toBe("refund 100 seat>wallet");
});

test("a held match that is voided pays everyone what the ledger says, once", async () => {
  const { ada, bo, first, second, id } = await table();
  await first.move("give", { amount: 30 });
  await second.act("topUp", { amount: 50 });
  await Promise.all([first.room.leave(), second.room.leave()]);
  await expect.poll(() => matchMaker.getLocalRoomById(id)).toBeUndefined();
  sqlite().prepare("delete from inputs where match = ? and step = 2").run(id);
  expect((await audited()).problem).toBe(`Match ${id} does not replay: step 2 is missing.`);

  await expect(ada.joinById(id)).rejects.toThrow("on hold");
  expect(await voidMatch(theHost().store, id)).toBe(250);
  await expect(bo.joinById(id)).rejects.toThrow("is void");
  expect(await ada.get("/me")).toMatchObject({ balance: 9970, atTables: 0 });
  expect(await bo.get("/me")).toMatchObject({ balance: 10_030, atTables: 0 });
  expect(await ada.get("/me/matches")).toMatchObject([{ id, status: "void" }]);
});

test("the ledger comes in pages, and for one match", async () => {
  const { ada, first, id } = await table();
  await first.move("give", { amount: 1 });
  const page = await ada.fetch("/me/ledger?limit=2");
  expect(page.headers.get("link")).toBe('<?limit=2&after=2>; rel="next"');
  expect(await ada.get("/me/ledger?limit=2&after=2")).toMatchObject([{ kind: "grant" }]);
  expect(await ada.get(`/me/ledger?match=${id}`)).toMatchObject([{ number: 3 }, { number: 2 }]);
  expect(await ada.get("/me/ledger?after=x")).toMatchObject({
    error: expect.stringMatching(/^after:/),
  });
});

describe("the audit", () => {
  /** A copy of the database with a table in it, after `tamper` has had its way with Ada's rows. */
  async function tampered(tamper) {
    const { ada, first, id } = await table();
    for (const amount of [10, 20]) await first.move("give", { amount });
    const owner = (await ada.get("/me")).id;
    const address = `sqlite:${join(folder, `${id}.db`)}`;
    await sqlite().backup(address.slice("sqlite:".length));
    const database = sqlite(address);
    const run = (sql) =>
      database.exec(sql.replaceAll("ADA", `owner = '${owner}'`).replaceAll("MATCH", `'${id}'`));
    tamper(
      run,
      database.prepare("select * from ledger where owner = ? order by number").all(owner),
    );
    return address;
  }

  test("passes, and its totals add up", async () => {
    const found = await audited(await tampered(() => {}));
    expect(found.problem).toBeUndefined();
    expect(found.atTables).toBeGreaterThan(0);
    expect(found.issued).toBe(found.inWallets + found.atTables);
  });

  const swap =
    "update ledger set number = -number where ADA and number > 2; update ledger set number = 7 + number where ADA and number < 0";
  test.each([
    [
      "an edited amount",
      "update ledger set amount = 11 where ADA and number = 3",
      /Entry 3 .* its hash/,
    ],
    ["an edited time", "update ledger set at = 0 where ADA and number = 2", /Entry 2 .* its hash/],
    [
      "a removed row",
      "delete from ledger where ADA and number = 3",
      /Entry 4 .* entry 3 should be/,
    ],
    ["a removed last row", "delete from ledger where ADA and number = 4", /Entry 4 .* is missing/],
    ["reordered rows", swap, /Entry 3 .* its hash/],
    [
      "an edited wallet",
      "update wallets set balance = balance + 1 where ADA",
      /The wallet of .* 9901/,
    ],
    ["an edited seat", "update chains set held = 71 where ADA and seat = 0", /The chain of/],
    [
      "a user wiped out",
      "delete from ledger where ADA; delete from wallets where ADA; delete from chains where ADA",
      /results .* are out by/,
    ],
    [
      "a round missing from the log",
      "delete from inputs where match = MATCH and step = 4",
      /after step 3, its chips are not those in the ledger|step 4 is missing/,
    ],
    ["a match that is gone", "delete from matches where id = MATCH", /still holds chips/],
  ])("names %s", async (_, sql, problem) => {
    expect((await audited(await tampered((run) => run(sql)))).problem).toMatch(problem);
  });

  test("names an edited row whose own hash was made anew", async () => {
    const address = await tampered((run, entries) =>
      run(
        `update ledger set at = 0, hash = '${hashOf({ ...entries[2], at: 0 })}' where ADA and number = 3`,
      ),
    );
    expect((await audited(address)).problem).toMatch(/Entry 4 .* does not follow/);
  });

  test("as a command, exits non-zero and names the entry", async () => {
    const command = (DATABASE_URL) =>
      promisify(execFile)(process.execPath, ["dist/main.js", "audit"], {
        env: { ...process.env, DATABASE_URL },
      });
    const bad = await tampered((run) =>
      run("update ledger set amount = 11 where ADA and number = 3"),
    );
    await expect(command(bad)).rejects.toMatchObject({
      code: 1,
      stdout: expect.stringMatching(/fails\. Entry 3/),
    });
    const sound = `sqlite:${join(folder, "sound.db")}`;
    await (await Store.open(sound)).close();
    expect((await command(sound)).stdout).toMatch(/^The audit passes/);
  });
});
