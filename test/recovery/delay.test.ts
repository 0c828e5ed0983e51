import { gameRoom } from "facedown/server";
import { expect, test } from "vitest";
import { theHost } from "../../src/room/host.ts";
import { testClock } from "../support/clock.ts";
import { guest } from "../support/guest.ts";
import { testServer } from "../support/server.ts";
import { adding } from "./adding.ts";
import { twoAt } from "./table.ts";

const counts = {
  extension: "txt",
  contentType: "text/plain",
  async write({ steps }) {
    const seen = [];
    for await (const { view } of steps) seen.push(view().count);
    return seen.join(" ");
  },
};
const open = adding("open", { declared: { seats: { min: 2, max: 3 }, joining: "any-time" } });
const rooms = [adding("adding"), open].map((game) => gameRoom(game, { exports: { counts } }));
const clock = testClock();
const { url } = await testServer({ rooms, clock });
const { store } = theHost();
const HOUR = 3600;

/** Makes the first steps of an unloaded match two hours old. */
async function age(id, steps) {
  const ms = 2 * HOUR * 1000;
  const later = store.db.updateTable("inputs").where("match", "=", id).where("step", ">", steps);
  await later.set((eb) => ({ time: eb("time", "+", ms) })).execute();
  const match = store.db.updateTable("matches").where("id", "=", id);
  await match.set((eb) => ({ began: eb("began", "-", ms) })).execute();
}

test("a spectator gets every step in order, each no sooner than the delay allows", async () => {
  const table = await twoAt(url, "adding", { spectatorDelay: 0.5 });
  const watcher = await (await guest(url, "Cy")).joinById(table.id, { watch: true });
  for (let move = 0; move < 3; move++) {
    await clock.advance(100);
    await table.add(1);
  }
  // Both sat down at 0 ms, and the moves were made at 100, 200 and 300 ms.
  const seenAfter = async (ms) => {
    await clock.advance(ms);
    await watcher.request("chat", "This is answered after all that was sent before it.");
    return watcher.update.step;
  };
  const steps = [];
  for (const ms of [199, 1, 99, 1, 199, 1]) steps.push(await seenAfter(ms));
  expect(steps).toEqual([0, 2, 2, 3, 4, 5]);
  expect(watcher.updates.map(({ step }) => step)).toEqual([0, 1, 2, 3, 4, 5]);
  expect(watcher.states.slice(-3).map(({ count }) => count)).toEqual([1, 2, 3]);
});

test("after a reload, a spectator is as far behind on the socket and on every route", async () => {
  const table = await twoAt(url, "adding", { spectatorDelay: HOUR });
  const { ann, id, path } = table;
  await table.add(4);
  await table.seats[0].act("resign");
  await table.unload();
  await age(id, 4);

  const cy = await guest(url, "Cy");
  const watcher = await cy.joinById(id, { watch: true });
  expect(watcher.state).toMatchObject({ step: 4, count: 2, over: false });
  const summary = { id, step: 4, status: "playing", result: null };
  expect(await cy.get(path)).toMatchObject(summary);
  expect(await cy.get("/games/adding")).toContainEqual(expect.objectContaining(summary));
  expect(await cy.get("/games/adding?status=over")).toEqual([]);
  expect(await cy.get(`${path}/replay`)).toMatchObject({ step: 4, steps: 4, state: { count: 2 } });
  expect((await cy.get(`${path}/events`)).map(({ step }) => step)).toEqual([1, 2]);
  for (const route of ["replay", "events"]) {
    expect(await cy.get(`${path}/${route}?step=5`)).toMatchObject({
      error: "step: must be from 0 to 4.",
    });
  }
  expect(await (await cy.fetch(`${path}/export/counts`)).text()).toBe("0 0 1 2");

  expect(await ann.get(`${path}/replay`)).toMatchObject({ step: 7, state: { over: true } });
  expect((await ann.joinById(id)).state.step).toBe(7);
  expect(watcher.updates).toHaveLength(1);
});

test("someone who leaves their seat is kept as far behind as any spectator", async () => {
  const table = await twoAt(url, "open", { spectatorDelay: HOUR });
  const cy = await guest(url, "Cy");
  const third = await cy.joinById(table.id);
  await third.act("leave");
  await table.add(1);
  expect(third.state).toMatchObject({ step: 0, count: 0 });
  await table.unload(third);
  expect(await cy.get(`${table.path}/replay`)).toMatchObject({ steps: 0 });
  expect(await cy.get("/me/matches")).toMatchObject([{ id: table.id, seat: null, step: 0 }]);
});

test("a match that cannot be read is left out of a listing, and gives nothing away", async () => {
  const [delayed, garbled] = [
    await twoAt(url, "adding", { spectatorDelay: HOUR }),
    await twoAt(url, "adding"),
  ];
  await Promise.all([delayed.unload(), garbled.unload()]);
  const spoil = ({ id }, change) =>
    store.db.updateTable("matches").set(change).where("id", "=", id);
  await spoil(delayed, { origin: "" }).execute();
  await spoil(garbled, { summary: "{" }).execute();
  const sound = await twoAt(url, "adding");
  const listed = (await sound.ann.get("/games/adding")).map(({ id }) => id);
  expect([sound, delayed, garbled].map(({ id }) => listed.includes(id))).toEqual([
    true,
    false,
    false,
  ]);
  expect(await garbled.ann.get("/me/matches")).toEqual([]);
});
