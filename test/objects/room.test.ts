import { Client } from "facedown/client";
import { defineObjectGame } from "facedown/kits/objects";
import { Hand } from "facedown/kits/objects/client";
import { objectRoom } from "facedown/kits/objects/server";
import { expect, onTestFinished, test, vi } from "vitest";
import { KitchenRoom } from "../../rooms/kitchen/room.ts";
import { SandboxRoom } from "../../rooms/sandbox/room.ts";
import { kitchen } from "../../schema/kitchen.ts";
import { sandbox } from "../../schema/sandbox.ts";
import { handshakeOf } from "../../src/state/handshake.ts";
import { testClock } from "../support/clock.ts";
import { guest, observe } from "../support/guest.ts";
import { testServer } from "../support/server.ts";
import { camp, game, world } from "./camp.ts";
import { at, find, placeOf, putDown } from "./places.ts";

const restless = { ...game, spec: { ...game.spec, id: "restless-camp" } };
const rooms = [objectRoom(game), objectRoom(restless, { silenceSeconds: 0.2 })];
const fail = () => {
  throw new Error("A bug in the game");
};
const faulty = defineObjectGame({ ...camp, id: "faulty-camp" }, world, {
  setup: ({ state }) => ["hook", "lantern"].map((kind) => world.spawn(state, kind, { x: 1, y: 1 })),
  phases: { night: {} },
  stations: { hook: { range: 1, accepts: fail } },
});
class FaultyRoom extends objectRoom(faulty, { silenceSeconds: 0.2 }) {
  refresh(part) {
    if (part) fail();
    super.refresh();
  }
}
const clock = testClock();
const { url } = await testServer({
  rooms: [...rooms, FaultyRoom, KitchenRoom, SandboxRoom],
  clock,
});

async function campers() {
  const ada = await (await guest(url, "Ada")).create("camp");
  const bo = await (await guest(url, "Bo")).joinById(ada.room.roomId);
  await ada.until(({ state }) => state.seats[1].connected);
  return { ada, bo, id: find(ada.state, "lantern").id };
}

/** Joins, and keeps every frame that comes after the handshake. */
async function wiretapped(id, options) {
  const room = await (await guest(url, "Cy")).client.joinById(id, options);
  const frames = [];
  room.connection.transport.ws.addEventListener("message", ({ data }) =>
    frames.push(Buffer.from(data)),
  );
  return Object.assign(await observe(room), { frames });
}

test("a kind of plain fields spawns, changes, is carried, reaches a late joiner and despawns", async () => {
  const { ada, bo, id } = await campers();
  const seenBy = ({ state }) => state.objects[id];
  const instance = bo.room.state.objects.get(id);
  expect(seenBy(bo)).toMatchObject({ lit: false, glass: { colour: "amber", cracks: 0 } });

  await ada.request("grab", { id });
  await ada.request("light", { id });
  ada.room.send("carry", { id, transform: at(6, 4) });
  await bo.until(() => seenBy(bo).transform.position.x === 6);
  const late = await wiretapped(ada.room.roomId, { watch: true });
  expect(seenBy(late)).toEqual(seenBy(bo));
  expect(seenBy(late)).toMatchObject({ lit: true, holder: 0, transform: at(6, 4) });
  expect([ada, bo].map((seen) => seenBy(seen).oil)).toEqual([2, undefined]);

  await putDown(ada, id, at(7, 4));
  await bo.until(() => seenBy(bo).holder === -1);
  expect(bo.room.state.objects.get(id)).toBe(instance);
  expect(placeOf(seenBy(bo))).toEqual([7, 4]);
  await bo.request("smash", { id });
  await late.until(() => !seenBy(late));

  const bytes = Buffer.concat([handshakeOf(camp.shape), ...late.frames]);
  const words = ["glass", "amber", "_maker", "Quillfeather", "_flight"];
  expect(words.filter((word) => bytes.includes(word))).toEqual(["glass", "amber"]);
});

test("a throw is shown on its way, and then a world at rest has no timer and sends nothing", async () => {
  const { ada, id } = await campers();
  const watcher = await wiretapped(ada.room.roomId, { watch: true });
  const [started, stopped] = ["setInterval", "clearInterval"].map((name) =>
    vi.spyOn(globalThis, name),
  );
  onTestFinished(() => vi.restoreAllMocks());
  const path = new Set();
  watcher.room.onStateChange(() => path.add(placeOf(watcher.state.objects[id])[0]));
  await ada.request("grab", { id });
  const velocity = { x: 20, y: 0, z: 0 };
  const { step } = await ada.request("release", { id, transform: at(5, 5), velocity });
  for (const places of [2, 3]) {
    await clock.advance(100);
    await expect.poll(() => path.size).toBeGreaterThanOrEqual(places);
  }
  await clock.advance(10_000);
  await watcher.until(({ update }) => update.step === step + 1);
  expect([...path]).toEqual([...path].sort((one, other) => one - other));
  expect([...path].at(-1)).toBe(15);
  expect(path.size).toBeGreaterThan(2);

  const ticks = started.mock.results[started.mock.calls.findIndex(([, ms]) => ms === 50)].value;
  await expect.poll(() => stopped.mock.calls.flat().includes(ticks)).toBe(true);
  watcher.frames.length = 0;
  // A ticking room of the same process is the clock: it needs five ticks to let go.
  const other = await (await guest(url, "Di")).create("restless-camp");
  await other.request("grab", { id });
  await other.until(({ state }) => state.objects[id].holder === -1);
  expect(watcher.frames).toEqual([]);
});

test("of two grabs at once exactly one wins", async () => {
  const { ada, bo, id } = await campers();
  const answers = await Promise.all([ada, bo].map((seen) => seen.request("grab", { id })));
  expect(answers.map(({ code }) => code).sort()).toEqual(["not-your-turn", undefined]);
  await bo.until(({ state }) => state.objects[id].holder >= 0);
  expect(bo.state.objects[id].holder).toBe(answers.findIndex(({ step }) => step));
});

test("a client cannot move what it does not hold, move impossibly, or write any state", async () => {
  const { ada, bo, id } = await campers();
  const watcher = await (await guest(url, "Cy")).joinById(ada.room.roomId, { watch: true });
  await ada.request("grab", { id });
  const broken = (x) => ({ ...at(5, 5), position: { x, y: 5, z: 0 } });
  const rows = [
    [bo, "carry", at(5, 6), "not-your-turn"],
    [bo, "release", at(5, 6), "not-your-turn"],
    [bo, "letGo", at(5, 6), "unknown-move"],
    [watcher, "carry", at(5, 6), "not-seated"],
    [watcher, "grab", at(5, 6), "not-seated"],
    ...["carry", "release"].flatMap((name) => [
      [ada, name, broken(Number.NaN), "bad-args"],
      [ada, name, broken(Number.POSITIVE_INFINITY), "bad-args"],
      [ada, name, broken(-1), "bad-args"],
      [ada, name, "here", "bad-args"],
    ]),
  ];
  for (const [seen, name, transform, code] of rows) {
    expect((await seen.request(name, { id, transform })).code, name).toBe(code);
  }
  const [, ...jumps] = await Promise.all([
    ada.request("carry", { id, transform: at(5, 5) }),
    ada.request("carry", { id, transform: at(40, 5) }),
    ada.request("release", { id, transform: at(40, 5) }),
  ]);
  expect(jumps.map(({ code }) => code)).toEqual(["too-fast", "too-fast"]);

  const forged = { id, transform: { ...at(5, 4), lit: true }, lit: true, holder: 1, oil: 9 };
  expect(await ada.request("carry", forged)).toEqual({});
  const { step } = await ada.request("release", forged);
  await bo.until(({ update }) => update.step === step);
  expect(bo.state.objects[id]).toMatchObject({ lit: false, holder: -1 });
  expect(bo.state.objects[id].transform).toEqual(at(5, 4));
});

test.each([
  ["drops out", (ada) => ada.room.connection.close(3001)],
  ["closes its connection", (ada) => ada.room.leave()],
  ["joins again from elsewhere", (ada, user) => user.joinById(ada.room.roomId)],
])("a holder who %s lets go where the object was", async (_, go) => {
  const user = await guest(url, "Ada");
  const ada = await user.create("camp");
  const bo = await (await guest(url, "Bo")).joinById(ada.room.roomId);
  const { id } = find(ada.state, "lantern");
  await ada.request("grab", { id });
  await ada.request("carry", { id, transform: at(6, 6) });
  await bo.until(({ state }) => state.objects[id].holder === 0);
  await go(ada, user);
  await bo.until(({ state }) => state.objects[id].holder === -1);
  expect(placeOf(bo.state.objects[id])).toEqual([6, 6]);
});

test("a hand moves what it grabs at once, ignores the echo, and glides back when refused", async () => {
  const session = await new Client(url).create(camp);
  onTestFinished(() => session.close());
  const bo = await (await guest(url, "Bo")).joinById(session.id);
  const hand = new Hand(session, world);
  const { id } = find(session.state, "lantern");
  const drawn = () => placeOf({ transform: hand.transformOf(id) });

  await bo.request("grab", { id });
  const refused = hand.grab(id);
  hand.moveTo({ x: 9, y: 5, z: 0 });
  expect(hand.holding).toBe(id);
  expect(await refused).toMatchObject({ message: "Bo is holding that." });
  expect(hand.holding).toBeUndefined();
  await putDown(bo, id, at(4, 4));
  await expect.poll(drawn).toEqual([4, 4]);

  void hand.grab(id);
  hand.moveTo({ x: 10, y: -3, z: 0 });
  await bo.until(({ state }) => state.objects[id].transform.position.x === 10);
  const echoOfElsewhere = () => {
    session.room.send("carry", { id, transform: at(10, 1) });
    return placeOf(session.state.objects[id]);
  };
  await expect.poll(echoOfElsewhere, { interval: 40 }).toEqual([10, 1]);
  expect(drawn()).toEqual([10, 0]);
  hand.moveTo({ x: 12, y: 2, z: 0 });
  expect(await hand.release()).toHaveProperty("step");
  expect([drawn(), placeOf(session.state.objects[id])]).toEqual([
    [12, 2],
    [12, 2],
  ]);
});

test("driven clients cook a shift together, and stop when it is over", async () => {
  const first = await new Client(url).create(kitchen, { rules: { seconds: 120 } });
  const cooks = [first, await new Client(url).join(kitchen, first.id)];
  const granted = new Set();
  const shift = Promise.all(
    cooks.map(async (cook) => {
      const onAnswer = (name, { step }) => step && granted.add(`${cook.seat} ${name}`);
      await KitchenRoom.drive(cook, { pace: 0.2, onAnswer });
      cook.close();
    }),
  );
  await expect.poll(() => clock.advance(300).then(() => granted.size), { interval: 100 }).toBe(4);
  await clock.advance(120_000);
  await shift;
  expect(first.state.over).toBe(true);
  expect([...granted].sort()).toEqual(["0 grab", "0 release", "1 grab", "1 release"]);
});

test("a room class drives a connected session until it is told to stop", async () => {
  const session = await new Client(url).create(sandbox);
  onTestFinished(() => session.close());
  const stop = new AbortController();
  const granted = new Set();
  const onAnswer = (name, { step }) => {
    if (step) granted.add(name);
    if (granted.has("release") && granted.size > 3) stop.abort();
  };
  await SandboxRoom.drive(session, { pace: 0, signal: stop.signal, onAnswer });
  expect(granted).toContain("grab");
});

test("a silent holder lets go, though the room's own code and a station's throw", async () => {
  const ada = await (await guest(url, "Ada")).create("faulty-camp");
  const { id } = find(ada.state, "lantern");
  const { step } = await ada.request("grab", { id });
  await ada.until(({ state }) => state.step > step);
  expect(ada.state.objects[id]).toMatchObject({ holder: -1, station: "" });
});
