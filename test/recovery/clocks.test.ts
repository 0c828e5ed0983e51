import { gameRoom } from "facedown/server";
import { expect, test } from "vitest";
import { theHost } from "../../src/room/host.ts";
import { testClock } from "../support/clock.ts";
import { guest } from "../support/guest.ts";
import { testServer } from "../support/server.ts";
import { adding, adds } from "./adding.ts";
import { AddingRoom, DiceRoom, StakedRoom } from "./games.ts";
import { eventOf, isLoaded, twoAt } from "./table.ts";

const bots = {
  throws() {
    throw new Error("A bug");
  },
  cheats: adds(100),
  hangs: () => new Promise(() => {}),
  "breaks the rules": adds(5),
};
const brittle = adding("brittle", {
  onAdd(_context, amount) {
    if (amount === 5) throw new Error("A bug");
  },
});
const rooms = [AddingRoom, StakedRoom, DiceRoom, gameRoom(brittle, { bots })];
const clock = testClock();
const { url } = await testServer({ rooms, clock });
const { store } = theHost();
const logOf = async (id) =>
  (await store.entries(id, 1, 100)).map(({ input, time }) => ({ ...JSON.parse(input), time }));

test("what a turn takes beyond its time comes out of the time bank", async () => {
  const { seats, add } = await twoAt(url, "adding", { turnSeconds: 2, bankSeconds: 600 });
  const timeLeft = () => seats[0].update.turn.deadline - clock.now();
  expect(timeLeft()).toBe(602_000);
  await clock.advance(5000);
  await add(2);
  expect(timeLeft()).toBe(599_000);
});

test("a turn that runs out gets the default move, and not before its time", async () => {
  const { seats, id } = await twoAt(url, "adding", { turnSeconds: 2, bankSeconds: 1 });
  await clock.advance(2990);
  expect(await store.lastStep(id)).toBe(2);
  await clock.advance(10);
  expect(await eventOf(seats[1], "timedOut")).toEqual({ type: "timedOut", seat: 0 });
  expect(seats[1].state).toMatchObject({ step: 3, count: 9 });
  await seats[1].act("resign");
});

test("a bot stands in for someone who has gone, and gives the seat back", async () => {
  const { ann, seats, id } = await twoAt(url, "adding", { turnSeconds: 4 });
  const [first, second] = seats;
  await first.room.leave();
  await clock.advance(4000);
  await second.until(({ update }) => update.turn);
  expect(second.state).toMatchObject({ count: 9, seats: [{ status: "away" }, {}] });
  await second.move("add", { amount: 1 });
  await second.until(({ state }) => state.count === 9 + 1 + 2);

  const back = await ann.joinById(id);
  expect(await eventOf(back, "back")).toEqual({ type: "back", seat: 0 });
  await second.move("add", { amount: 1 });
  await back.until(({ update }) => update.turn);
  expect(await back.move("add", { amount: 3 })).toHaveProperty("step");
  expect(back.state.count).toBe(16);
  await back.act("resign");
});

test("whoever resigns loses their stake", async () => {
  const { ann, bob, seats } = await twoAt(url, "staked");
  await seats[1].act("resign");
  expect(seats[1].state).toMatchObject({ over: true, winners: [0], ending: "resigned" });
  expect([(await ann.get("/me")).balance, (await bob.get("/me")).balance]).toEqual([10_100, 9900]);
});

test("the deadlines of unloaded matches still fire: a time-out, and an abandonment", async () => {
  const timed = await twoAt(url, "adding", { turnSeconds: 8, pace: 10 });
  const idle = await twoAt(url, "staked", { idleSeconds: 8 });
  await Promise.all([timed.unload(), idle.unload()]);
  expect([await store.lastStep(timed.id), await store.lastStep(idle.id)]).toEqual([2, 2]);

  await clock.advance(10_000);
  expect((await logOf(timed.id))[2].type).toBe("timeout");
  expect((await store.match(idle.id)).status).toBe("over");
  expect((await idle.ann.get(idle.path)).result).toEqual({ winners: [1], reason: "abandoned" });
  expect(await idle.ann.get("/me")).toMatchObject({ balance: 9900, atTables: 0 });
  await expect.poll(() => isLoaded(idle.id)).toBe(false);
});

test("a seat at a table lapses, and its chips go back to the wallet", async () => {
  const [ann, bob] = await Promise.all([guest(url, "Ann"), guest(url, "Bob")]);
  const first = await ann.create("dice-table", { idleSeconds: 3, buyIn: 30 });
  await first.act("sitOut");
  const second = await bob.joinById(first.room.roomId);
  expect(await ann.get("/me")).toMatchObject({ balance: 9970, atTables: 30 });
  await clock.advance(3000);
  expect(await eventOf(second, "left")).toMatchObject({ seat: 0 });
  await first.until(({ update }) => update.seat === null);
  expect(await ann.get("/me")).toMatchObject({ balance: 10_000, atTables: 0 });
});

test.each(Object.keys(bots))("a bot that %s makes the default move instead", async (level) => {
  const ann = await guest(url, "Ann");
  const seat = await ann.create("brittle", { bots: 1, level, pace: 0, turnSeconds: 5 });
  await seat.until(({ update }) => update.turn);
  await seat.move("add", { amount: 1 });
  if (level === "hangs") await clock.advance(5000);
  await seat.until(({ update, state }) => update.turn && state.count > 1);
  expect(seat.state.count).toBe(10);
  await seat.act("resign");
});
