import { gameRoom } from "facedown/server";
import { expect, test } from "vitest";
import { Replay } from "../../src/replay/replay.ts";
import { adding, adds } from "../recovery/adding.ts";
import { twoAt } from "../recovery/table.ts";
import { serverFor } from "../room/wire.ts";
import { add, attach, testProcess } from "../runner/process.ts";
import { guest } from "../support/guest.ts";

/** A game that counts how often its rules run. */
function counting() {
  const runs = { count: 0 };
  return { runs, game: adding("adding", { onAdd: () => runs.count++ }) };
}

test("a long delay is loaded without replaying the steps between, and then shows each in time", async () => {
  const { runs, game } = counting();
  const { runtime, clock, twoPlaying } = await testProcess(game);
  const { runner, id } = await twoPlaying({ spectatorDelay: 60 });
  for (let made = 0; made < 950; made++) await add(runner);
  await runner.close("shutdown");
  runs.count = 0;
  await runtime.call(id, { type: "summary" });
  const loaded = runtime.runners.get(id);
  await attach(loaded, "cy", { watch: true });
  await clock.advance(59_000);
  expect([loaded.watched.match.state.step, runs.count <= 150]).toEqual([0, true]);
  await clock.advance(1000);
  await expect.poll(() => loaded.watched.match.state.count).toBe(950);
});

test("a listing of finished matches that had a delay runs no rules", async () => {
  const { runs, game } = counting();
  const { url } = await serverFor({ rooms: [gameRoom(game)] });
  const table = await twoAt(url, "adding", { spectatorDelay: 0.01 });
  await table.add(3);
  await table.seats[0].act("resign");
  await table.unload();
  const listed = () => table.ann.get("/games/adding");
  await expect.poll(listed).toMatchObject([{ status: "over" }]);
  runs.count = 0;
  expect([await listed(), runs.count]).toMatchObject([[{ step: 6 }], 0]);
});

test("a crowd's chat is bounded for the whole match, and does not silence the seats", async () => {
  const limits = { chatDeliveriesPerSecond: 5 };
  const { url } = await serverFor({ rooms: [gameRoom(adding("adding"))], limits });
  const { id, seats } = await twoAt(url, "adding");
  const watch = async (name) => (await guest(url, name)).joinById(id, { watch: true });
  const crowd = await Promise.all(["Cy", "Di", "Ed"].map(watch));
  const answers = await Promise.all(crowd.map((each) => each.request("chat", "Hello")));
  expect(answers.find(({ code }) => code)).toMatchObject({
    code: "too-fast",
    message: expect.stringContaining("chatDeliveriesPerSecond"),
  });
  expect(await seats[0].request("chat", "Hello")).toEqual({});
});

test("bots alone play only while watched, and stand-ins do not race in an empty match", async () => {
  const { clock, create, store, runtime } = await testProcess(adding("adding"), { bot: adds(1) });
  const alone = await create({ bots: 2, pace: 0.01 });
  const watcher = await attach(alone, "cy", { watch: true });
  await clock.advance(100);
  alone.presence.detach(watcher);
  await clock.advance(0);
  const watched = await store.lastStep(alone.id);

  const left = await create({ bots: 1, pace: 0, turnSeconds: 1 });
  left.presence.detach(await attach(left, "ann"));
  await clock.advance(5000);
  expect(watched).toBeGreaterThan(10);
  expect([await store.lastStep(alone.id), runtime.runners.has(alone.id)]).toEqual([watched, false]);
  expect(await store.lastStep(left.id)).toSatisfy((steps) => steps > 10 && steps < 25);
});

test("many replays share each turn of the event loop, and stop when their caller has gone", async () => {
  const { runs, game } = counting();
  const { store, twoPlaying } = await testProcess(game);
  const { runner, id } = await twoPlaying();
  for (let made = 0; made < 400; made++) await add(runner);
  const [row, caller] = [await store.match(id), new AbortController()];
  async function exported() {
    const { steps } = new Replay(store, game, row, undefined, 0, caller.signal).record({});
    for await (const _ of steps);
  }
  runs.count = 0;
  const ends = Promise.allSettled(Array.from({ length: 20 }, exported));
  const perTurn = [];
  for (let before = 0; runs.count < 200; before = runs.count) {
    await new Promise(setImmediate);
    perTurn.push(runs.count - before);
  }
  caller.abort();
  const atAbort = runs.count;
  expect(new Set((await ends).map(({ reason }) => reason.name))).toEqual(new Set(["AbortError"]));
  expect([Math.max(...perTurn) <= 100, runs.count]).toEqual([true, atAbort]);
});

test("an export stops when its HTTP caller hangs up", async () => {
  const caller = new AbortController();
  const seen = { steps: 0, ended: false };
  async function write(record) {
    try {
      for await (const _ of record.steps) {
        caller.abort();
        seen.steps++;
        await new Promise(setImmediate);
      }
    } finally {
      seen.ended = true;
    }
  }
  const exports = { all: { extension: "txt", contentType: "text/plain", write } };
  const { url } = await serverFor({ rooms: [gameRoom(adding("adding"), { exports })] });
  const table = await twoAt(url, "adding");
  await table.add(150);
  await expect(fetch(`${url}${table.path}/export/all`, caller)).rejects.toThrow();
  await expect.poll(() => seen.ended).toBe(true);
  expect(seen.steps).toBeLessThan(150);
});

test.each([-3_600_000, 3_600_000])(
  "a 3 s turn takes 3 s when the wall clock jumps by %i ms",
  async (ms) => {
    const { clock, twoPlaying, inputsOf } = await testProcess(adding("adding"));
    const { runner, id } = await twoPlaying({ turnSeconds: 3 });
    await clock.advance(500);
    clock.jump(ms);
    await clock.advance(2400);
    expect(await inputsOf(id)).toEqual(["sit", "sit"]);
    expect(runner.wall(runner.match.turn(0).deadline) - clock.now()).toBe(100);
    await clock.advance(100);
    expect(await inputsOf(id)).toEqual(["sit", "sit", "timeout"]);
  },
);
