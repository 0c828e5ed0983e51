import { matchMaker } from "@colyseus/core";
import Sqlite from "better-sqlite3";
import { Client } from "facedown/client";
import { sql } from "kysely";
import { expect, onTestFinished, test, vi } from "vitest";
import { theHost } from "../../src/room/host.ts";
import { testServer } from "../support/server.ts";
import { AddingRoom, DiceRoom } from "./games.ts";
import { twoAt } from "./table.ts";

const limits = { messagesPerSecond: 10_000 };
const { url, databaseUrl } = await testServer({ rooms: [AddingRoom, DiceRoom], limits });
const { store, heartbeat, log } = theHost();
const run = (text) => sql.raw(text).execute(store.db);
const UNAVAILABLE = { code: "unavailable", message: expect.any(String) };

/** Each of these breaks the store, and gives the way to mend it. */
async function failing(id) {
  const when = `before insert on inputs when new.match = '${id}'`;
  await run(`create trigger fault ${when} begin select raise(abort, 'no'); end`);
  return () => run("drop trigger fault");
}

function locked() {
  const other = new Sqlite(databaseUrl.slice("sqlite:".length));
  other.exec("begin immediate");
  return () => other.close();
}

async function stalled() {
  const hog = await store.db.startTransaction().execute();
  return () => hog.commit().execute();
}

async function full() {
  await run("pragma max_page_count = 1");
  return () => run("pragma max_page_count = 1000000");
}

/** Sends a request until its outcome is known, as a client must. */
const insist = (seat, type, request) =>
  vi.waitFor(async () => {
    const answer = await seat.request(type, request);
    if (answer.code === "unavailable") throw new Error(answer.message);
    return answer;
  }, 30_000);

const addOne = ({ update }) => ({ turn: update.turn.id, name: "add", args: { amount: 1 } });

test.each([
  ["fails", failing],
  ["is locked by another program", locked],
  ["stalls, and stores the move late", stalled],
])("when the store %s, nobody is shown the move until it is back", async (_name, breakStore) => {
  const { seats, id } = await twoAt(url, "adding");
  const request = addOne(seats[0]);
  const mend = await breakStore(id);
  expect(await seats[0].request("move", request)).toEqual(UNAVAILABLE);
  expect(await seats[0].request("move", request)).toEqual(UNAVAILABLE);
  for (const { state, update } of seats) expect([state.count, update.step]).toEqual([0, 2]);

  await mend();
  expect(await insist(seats[0], "move", request)).toEqual({ step: 3 });
  await seats[1].until(({ update }) => update.turn);
  expect(seats[1].updates.map(({ step }) => step)).toEqual([2, 3]);
  expect(await seats[1].move("add", { amount: 2 })).toEqual({ step: 4 });
  expect([seats[1].state.count, await store.lastStep(id)]).toEqual([3, 4]);
});

test("a full store says so in the log, stops the clocks, and takes the move once it has room", async () => {
  const errors = vi.spyOn(log, "error");
  onTestFinished(() => errors.mockRestore());
  const { seats } = await twoAt(url, "adding");
  const mend = await full();
  onTestFinished(mend);
  let [step, seat, request] = [2];
  for (; step < 500; step++) {
    seat = await seats[step % 2].until(({ update }) => update.turn && update.step === step);
    request = addOne(seat);
    if ((await seat.request("move", request)).code) break;
  }
  expect(errors.mock.lastCall[0].err.code).toBe("SQLITE_FULL");
  const standsStill = async () => {
    const before = [heartbeat.now(), Date.now()];
    expect(await seat.request("move", request)).toEqual(UNAVAILABLE);
    return heartbeat.now() === before[0] && Date.now() > before[1];
  };
  await expect.poll(standsStill, { interval: 100 }).toBe(true);
  expect(seat.state.step).toBe(step);
  await mend();
  expect(await insist(seat, "move", request)).toEqual({ step: step + 1 });
});

test("one match's failure does not fail the others in its commit", async () => {
  const tables = await Promise.all([0, 1, 2, 3, 4].map(() => twoAt(url, "adding")));
  onTestFinished(await failing(tables[2].id));
  const answers = await Promise.all(tables.map(({ seats }) => seats[0].move("add", { amount: 1 })));
  expect(answers.map(({ step, code }) => step ?? code)).toEqual([3, 3, "unavailable", 3, 3]);
});

test("a top-up whose input cannot be stored takes no chips", async () => {
  const { ann, seats, id } = await twoAt(url, "dice-table");
  const request = { id: "once", name: "topUp", args: { amount: 7 } };
  const mend = await failing(id);
  expect(await seats[0].request("act", request)).toEqual(UNAVAILABLE);
  expect(await ann.get("/me")).toMatchObject({ balance: 9980, atTables: 20 });
  await mend();
  expect(await insist(seats[0], "act", request)).toEqual({ step: 3 });
  expect(await ann.get("/me")).toMatchObject({ balance: 9973, atTables: 27 });
});

test("two top-ups whose answers are lost are each paid once", async () => {
  const client = new Client(url);
  const session = await client.create("dice-table");
  onTestFinished(() => session.close());
  const { room } = session;
  const request = room.request.bind(room);
  room.request = async (...sent) => {
    await request(...sent);
    room.connection.close();
    throw new Error("The connection closed.");
  };
  const answers = await Promise.all([1, 2].map((amount) => session.act("topUp", { amount })));
  expect(answers).toEqual([{ step: 2 }, { step: 3 }]);
  expect(await client.get("/me")).toMatchObject({ atTables: 23 });
});

test("a room that is closed while a write's outcome is unknown still gives its match up", async () => {
  const { seats, id } = await twoAt(url, "adding");
  const mend = locked();
  expect(await seats[0].move("add", { amount: 1 })).toEqual(UNAVAILABLE);
  await matchMaker.getLocalRoomById(id).disconnect();
  mend();
  await expect.poll(async () => (await store.match(id)).host).toBe(null);
});
