import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { seededChance } from "facedown";
import { expect, test } from "vitest";
import { randomMove } from "../../src/engine/offers.ts";
import { spawnServer } from "../support/process.ts";
import { scratchFolder } from "../support/server.ts";
import { twoAt } from "./table.ts";

const folder = scratchFolder();
const start = (name, PORT = "0") =>
  spawnServer({ PORT, DATABASE_URL: `sqlite:${join(folder, name)}.db` });
const chance = seededChance("restart");
const HOUR = 3_600_000;
const UNTIMED = { turnSeconds: 0 };

/** Plays at random, and passes only if it must, until something holds. Gives the last request. */
async function playUntil({ seats }, holds) {
  for (;;) {
    const seat = await Promise.race(seats.map((seen) => seen.until(({ update }) => update.turn)));
    const { id, offers } = seat.update.turn;
    const eager = offers.filter(({ name }) => name !== "pass");
    const request = { turn: id, ...randomMove(eager.length > 0 ? eager : offers, chance) };
    const answer = await seat.request("move", request);
    await Promise.all(seats.map((seen) => seen.until(({ update }) => update.step >= answer.step)));
    if (holds(seats[0].state)) return { by: seats.indexOf(seat), request, answer };
  }
}

const rejoin = async ({ ann, bob, id }) => {
  const seats = [await ann.joinById(id), await bob.joinById(id)];
  await seats[0].until(({ state }) => state.seats[1].connected);
  return seats;
};
const sightOf = ({ state, update: { seat, turn, waiting } }) => ({ state, seat, turn, waiting });

test("after kill -9 the cards, dice, seats and open decisions are the same, and so are repeats", async () => {
  const server = await start("kill");
  const moments = [
    ["holdem", ({ seats }) => seats[0].hand.length === 2],
    ["backgammon", ({ dice, step }) => step > 6 && dice.length > 0],
    ["dynasty", ({ payment }) => payment?.price > 0],
  ];
  const tables = [];
  for (const [game, holds] of moments) {
    const table = await twoAt(server.url, game, UNTIMED);
    const last = await playUntil(table, holds);
    tables.push({ ...table, ...last });
  }
  const [cash] = tables;
  const topUp = { id: "mine", name: "topUp", args: { amount: 50 } };
  const toppedUp = await cash.seats[0].request("act", topUp);
  await cash.seats[1].until(({ update }) => update.step === toppedUp.step);
  const before = tables.map(({ seats }) => seats.map(sightOf));

  await server.stop("SIGKILL");
  await start("kill", server.port);
  for (const [at, table] of tables.entries()) {
    const seats = await rejoin(table);
    expect(await seats[table.by].request("move", table.request)).toEqual(table.answer);
    if (table === cash) expect(await seats[0].request("act", topUp)).toEqual(toppedUp);
    expect(seats.map(sightOf)).toEqual(before[at]);
    expect((await playUntil({ seats }, () => true)).answer.step).toBe(before[at][0].state.step + 1);
  }
  expect(await cash.ann.get("/me")).toMatchObject({ balance: 8950 });
});

test("the time that the server is down is not charged to a player", async () => {
  const server = await start("down");
  const table = await twoAt(server.url, "holdem", { turnSeconds: 600 });
  const { id, deadline } = table.seats[0].update.turn;
  await server.stop("SIGKILL");
  // As if it had died an hour ago, and the match had begun an hour earlier too.
  const db = new Sqlite(join(folder, "down.db"));
  db.exec(
    `update hosts set seen_at = seen_at - ${HOUR}; update matches set began = began - ${HOUR}`,
  );
  db.close();
  await start("down", server.port);
  const { turn } = (await table.ann.joinById(table.id)).update;
  expect(turn.id).toBe(id);
  expect(turn.deadline).toBeGreaterThan(deadline);
});

test("SIGTERM in the middle of play exits with 0, and every answer that was given is stored", async () => {
  const server = await start("term");
  const tables = await Promise.all(
    Array.from({ length: 8 }, () => twoAt(server.url, "holdem", UNTIMED)),
  );
  const answers = tables.map(async ({ seats: [seat] }) => {
    let paid = 0;
    while ((await seat.act("topUp", { amount: 1 }).catch(() => ({}))).step) {
      if (++paid === 10) server.child.killed || server.child.kill("SIGTERM");
      if (seat.closed) break;
    }
    return paid;
  });
  expect((await server.exited)[0]).toBe(0);
  const paid = await Promise.all(answers);

  await start("term", server.port);
  const purses = await Promise.all(tables.map(({ ann }) => ann.get("/me")));
  expect(purses.map(({ atTables }) => atTables - 1000)).toEqual(paid);
});
