import { gameRoom } from "facedown/server";
import { sql } from "kysely";
import { describe, expect, test } from "vitest";
import { audit } from "../../src/replay/audit.ts";
import { theHost } from "../../src/room/host.ts";
import { voidMatch } from "../../src/runner/hold.ts";
import { testServer } from "../support/server.ts";
import { adding } from "./adding.ts";
import { AddingRoom, DiceRoom, StakedRoom } from "./games.ts";
import { twoAt } from "./table.ts";

let bonus = 0;
const changing = adding("changing", {
  onAdd({ state }) {
    state.count += bonus;
  },
});
const growing = adding("growing", { declared: { joining: "any-time" } });
const rooms = [AddingRoom, StakedRoom, DiceRoom, gameRoom(changing), gameRoom(growing)];
const { url } = await testServer({ rooms, limits: { messagesPerSecond: 10_000 } });
const { store } = theHost();
const games = rooms.map(({ game }) => game);

/** Runs statements on one match's rows. `$` stands for its id. */
async function tamper(id, ...statements) {
  for (const text of statements) await sql.raw(text.replaceAll("$", `'${id}'`)).execute(store.db);
}

async function unloaded(game, moves) {
  const table = await twoAt(url, game);
  await table.add(moves);
  await table.unload();
  return table;
}

/** A join is refused as held, and the operator can read the reason in the store. */
async function expectHeld(user, id, problem) {
  await expect(user.joinById(id)).rejects.toMatchObject({ code: 527 });
  expect(JSON.parse((await store.match(id)).hold).problem).toContain(problem);
}

const EDIT = "update inputs set input = replace(input, ':1}', ':2}') where match = $ and step = 4";
/** As after a crash, when the summary and the saved position are not up to date. */
const FORGET = [
  "update matches set summary = json_set(summary, char(36) || '.step', 2) where id = $",
  "delete from last_positions where match = $",
];

describe("a match with a damaged log is held, and the match beside it plays on", () => {
  test.each([
    ["an edited move", EDIT, "step 4 gives another state than it did"],
    [
      "a move by the wrong seat",
      EDIT.replace("':1}', ':2}'", "':1,', ':0,'"),
      "step 4 is not legal",
    ],
    [
      "half an input",
      "update inputs set input = '{\"ty' where match = $",
      "step 1 cannot be played",
    ],
    [
      "an empty input",
      "update inputs set input = 'null' where match = $",
      "step 1 cannot be played",
    ],
    ["a missing step", "delete from inputs where match = $ and step = 3", "step 3 is missing"],
    ["a lost end", "delete from inputs where match = $ and step > 4", "step 5 is missing"],
    [
      "a lost seed",
      "update matches set origin = '' where id = $",
      "its seed and terms cannot be read",
    ],
    ["lost options", "update matches set hosting = '' where id = $", "its options cannot be read"],
  ])("%s", async (_name, statement, problem) => {
    const beside = await twoAt(url, "adding");
    const { ann, id, path } = await unloaded("adding", 4);
    await tamper(id, statement);
    await expectHeld(ann, id, problem);
    expect((await ann.fetch(`${path}/replay`)).ok).toBe(false);
    expect(await beside.seats[0].move("add", { amount: 1 })).toEqual({ step: 3 });
    expect((await ann.fetch("/games/adding")).ok).toBe(true);
  });
});

test("rules that changed without a new version hold a match, until they are put back", async () => {
  const { ann, id, path } = await unloaded("changing", 2);
  bonus = 1;
  await expectHeld(ann, id, "step 3 gives another state");
  expect(await ann.get(`${path}/replay`)).toMatchObject({ error: expect.stringContaining(id) });
  bonus = 0;
  expect((await ann.joinById(id)).state.count).toBe(2);
});

test("a table that took up newer rules waits for them, and is not taken for damaged", async () => {
  const { ann, id } = await unloaded("growing", 0);
  growing.version = 2;
  const upgraded = await ann.joinById(id);
  await upgraded.until(({ update }) => update.step === 3);
  await upgraded.room.leave();
  await expect.poll(async () => (await store.match(id)).host).toBe(null);
  growing.version = 1;
  await expectHeld(ann, id, "newer rules than this server has");
});

test("a snapshot or a summary that is wrong is passed over", async () => {
  const [{ ann, id, path }, other] = [await unloaded("adding", 205), await unloaded("adding", 100)];
  const last = "where match = $ and step = 200";
  const copyOf = (match) =>
    `update snapshots set (position, checksum) = (select position, checksum from snapshots where match = ${match} and step = 100)`;
  for (const statement of [
    `update snapshots set position = replace(position, '"count":198', '"count":7') ${last}`,
    `update snapshots set position = '{' ${last}`,
    `${copyOf("$")} ${last}`,
    `${copyOf(`'${other.id}'`)} where match = $`,
    "update matches set summary = '{' where id = $",
  ]) {
    await tamper(id, statement);
    const counts = [150, 207].map(
      async (step) => (await ann.get(`${path}/replay?step=${step}`)).state?.count,
    );
    expect(await Promise.all(counts), statement).toEqual([148, 205]);
  }
  expect((await ann.joinById(id)).state.count).toBe(205);
});

test("a snapshot gives away a log that has lost its end", async () => {
  const { ann, id } = await unloaded("adding", 100);
  await tamper(id, "delete from inputs where match = $ and step > 90", ...FORGET);
  await expectHeld(ann, id, "step 91 is missing");
});

describe("a damaged match keeps its chips until it is voided, and everyone is refunded once", () => {
  async function expectRefunds({ ann, bob, id, path }, problem) {
    expect((await audit(store, games)).problem).toContain(id);
    await expectHeld(ann, id, problem);
    expect((await ann.get("/me")).atTables).toBeGreaterThan(0);
    await voidMatch(store, id);
    await expect(voidMatch(store, id)).rejects.toThrow("is not held");
    await expect(bob.joinById(id)).rejects.toThrow("is void");
    for (const user of [ann, bob]) {
      expect(await user.get("/me")).toMatchObject({ balance: 10_000, atTables: 0 });
    }
    expect(await ann.get(path)).toMatchObject({ status: "void" });
    expect(await audit(store, games)).toMatchObject({ problem: undefined, atTables: 0 });
  }

  test("an edited move", async () => {
    const table = await unloaded("staked", 4);
    expect(await table.ann.get("/me")).toMatchObject({ balance: 9900, atTables: 100 });
    await tamper(table.id, EDIT);
    await expectRefunds(table, "step 4 gives another state than it did");
  });

  test("a top-up that is in the ledger, and no longer in the log", async () => {
    const table = await twoAt(url, "dice-table");
    expect(await table.seats[0].act("topUp", { amount: 7 })).toEqual({ step: 3 });
    await table.unload();
    await tamper(table.id, "delete from inputs where match = $ and step = 3", ...FORGET);
    await expectRefunds(table, "its chips are not those in the ledger");
  });
});
