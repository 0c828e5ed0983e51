import { describe, expect, test, vi } from "vitest";
import { adding, adds } from "../recovery/adding.ts";
import { add, attach, testProcess } from "./process.ts";

const game = adding("adding");
const UNAVAILABLE = { code: "unavailable" };

describe("a step", () => {
  test("is announced only once it is stored, and before it is answered", async () => {
    const { store, twoPlaying } = await testProcess(game);
    const { runner, steps } = await twoPlaying();
    const write = store.write.bind(store);
    vi.spyOn(store, "write").mockImplementationOnce(async (change) => {
      const outcome = await write(change);
      steps.push(`stored while the runner is at ${runner.match.state.step}`);
      return outcome;
    });
    expect(await add(runner)).toEqual({ step: 3 });
    expect(steps).toEqual(["stored while the runner is at 2", 3]);
  });

  test("reaches every listener and the scheduler, though one listener throws", async () => {
    const { clock, log, twoPlaying, inputsOf } = await testProcess(game);
    const { runner, id, steps } = await twoPlaying({ turnSeconds: 10 });
    runner.listen(() => {
      throw new Error("A bug");
    });
    await clock.advance(20_000);
    expect(await inputsOf(id)).toEqual(["sit", "sit", "timeout", "timeout"]);
    expect([steps, log.error.mock.calls.length]).toEqual([[3, 4], 2]);
  });

  const breakOnFive = ({ state }) => {
    if (state.count === 5) throw new Error("The next card is the ace");
  };
  test.each([
    ["a move", { onAdd: breakOnFive }],
    ["an alarm's time", { alarm: { at: (reading) => breakOnFive(reading) ?? null, run() {} } }],
  ])("on which %s throws costs one input, and the error's text is not sent", async (_, rules) => {
    const { log, twoPlaying } = await testProcess(adding("brittle", rules));
    const { runner } = await twoPlaying();
    expect(await add(runner, 5)).toEqual({
      code: "internal",
      message: expect.not.stringContaining("ace"),
    });
    expect(log.error.mock.lastCall[0].fault.message).toContain("ace");
    expect(await add(runner, 1)).toEqual({ step: 3 });
  });
});

describe("recovering", () => {
  test("refuses inputs until the store is back, and then announces each step once", async () => {
    const { clock, twoPlaying, failing } = await testProcess(game);
    const { runner, steps } = await twoPlaying();
    const mend = await failing("insert on inputs");
    expect(await add(runner)).toMatchObject(UNAVAILABLE);
    await mend();
    expect([runner.state, await add(runner)]).toMatchObject(["recovering", UNAVAILABLE]);
    await clock.advance(20);
    expect([runner.state, await add(runner)]).toEqual(["live", { step: 3 }]);
    await clock.advance(5000);
    expect(steps).toEqual([3]);
  });

  test("finds a write that was stored after all", async () => {
    const { clock, twoPlaying, delayNextWrite } = await testProcess(game);
    const { runner, steps } = await twoPlaying();
    const land = delayNextWrite();
    await add(runner, 7);
    expect(await land()).toBe("stored");
    await clock.advance(20);
    expect([runner.state, runner.match.state.count, steps]).toEqual(["live", 7, [3]]);
  });

  test("takes a new lease before it reads back, so no write can land after the read", async () => {
    const { store, clock, twoPlaying, delayNextWrite } = await testProcess(game);
    const { runner } = await twoPlaying();
    const land = delayNextWrite();
    await add(runner, 7);
    const [read, outcomes] = [store.entries.bind(store), []];
    vi.spyOn(store, "entries").mockImplementationOnce(async (...range) => {
      const entries = await read(...range);
      outcomes.push(await land());
      return entries;
    });
    await clock.advance(20);
    expect(outcomes).toEqual(["lost"]);
    expect([await add(runner, 1), runner.match.state.count]).toEqual([{ step: 3 }, 1]);
  });

  test("from a new match's first write stores the match, which keeps that write out", async () => {
    const { clock, create, delayNextWrite, inputsOf } = await testProcess(game);
    const runner = await create();
    await runner.presence.reserve("keeps it loaded", { user: { id: "cy" }, join: { watch: true } });
    const land = delayNextWrite();
    await expect(attach(runner, "ann")).rejects.toMatchObject({ code: 523 });
    await clock.advance(20);
    expect([await land(), await inputsOf(runner.id)]).toEqual(["unknown", []]);
    expect((await attach(runner, "bob")).seat).toBe(0);
  });

  test("ends if the runner is closed, and the match is woken to see what was stored", async () => {
    const { clock, twoPlaying, delayNextWrite, inputsOf } = await testProcess(game);
    const { runner, id } = await twoPlaying({ turnSeconds: 30 });
    const land = delayNextWrite();
    await add(runner);
    await runner.close("unused");
    expect([runner.state, await land()]).toEqual(["closed", "stored"]);
    await clock.advance(32_000);
    expect(await inputsOf(id)).toEqual(["sit", "sit", "move", "timeout"]);
  });
});

describe("closing", () => {
  test("finishes the inputs that are queued, and refuses later ones", async () => {
    const { store, twoPlaying } = await testProcess(game);
    const { runner, id } = await twoPlaying();
    const [queued, closed] = [add(runner), runner.close("shutdown")];
    expect([runner.state, await runner.submit(() => ({ type: "abandon" }))]).toMatchObject([
      "closing",
      UNAVAILABLE,
    ]);
    expect([await queued, await closed, runner.state]).toEqual([{ step: 3 }, undefined, "closed"]);
    expect(await store.match(id)).toMatchObject({ host: null, lease: null });
  });

  test("writes the wake time, and tries again until it can", async () => {
    const { store, clock, runtime, twoPlaying, failing } = await testProcess(game);
    const { id, leave } = await twoPlaying({ idleSeconds: 60 });
    const mend = await failing("update on matches");
    leave();
    await clock.advance(10_000);
    expect([runtime.runners.size, (await store.match(id)).wake]).toEqual([0, null]);
    await mend();
    await clock.advance(1000);
    expect((await store.match(id)).wake).toBe(clock.now() + 49_000);
    await clock.advance(50_000);
    expect((await store.match(id)).status).toBe("over");
  });

  test("follows the loss of the lease, and the input is not announced", async () => {
    const { store, twoPlaying } = await testProcess(game);
    const { runner, id, steps } = await twoPlaying();
    const closed = new Promise((heard) => runner.listen((event) => event.reason && heard(event)));
    await store.claim(id, "another process", "its lease");
    expect(await add(runner)).toMatchObject(UNAVAILABLE);
    expect([await closed, steps]).toEqual([{ type: "closed", reason: "lost" }, []]);
    expect((await store.match(id)).lease).toBe("its lease");
  });
});

describe("presence", () => {
  test("the lease is confirmed before a spectator is let in", async () => {
    const { store, twoPlaying } = await testProcess(game, { alone: false });
    const { runner, id } = await twoPlaying();
    await store.claim(id, "another process", "its lease");
    await expect(attach(runner, "cy", { watch: true })).rejects.toMatchObject({ code: 523 });
  });

  test("a connection never regains a seat that it lost", async () => {
    const table = adding("table", { declared: { seats: { min: 2, max: 3 }, joining: "any-time" } });
    const { twoPlaying } = await testProcess(table);
    const { runner } = await twoPlaying({ seats: 3 });
    const first = await attach(runner, "cy");
    await runner.submit(() => ({ type: "act", seat: 2, id: 1, name: "leave", args: {} }));
    const second = await attach(runner, "cy");
    await add(runner);
    runner.presence.reconnect(first);
    expect([first.seat, second.seat]).toEqual([null, 2]);
  });

  test("a match that nobody is in stays loaded only for what is due soon", async () => {
    const { clock, twoPlaying } = await testProcess(game);
    const [soon, later] = [await twoPlaying({ turnSeconds: 4 }), await twoPlaying()];
    for (const { leave } of [soon, later]) leave();
    await clock.advance(0);
    expect([soon.runner.state, later.runner.state]).toEqual(["live", "closed"]);
  });
});

describe("the scheduler", () => {
  test("checks a deadline again inside the queue, where a move may have got in first", async () => {
    const { clock, twoPlaying, inputsOf } = await testProcess(game);
    const { runner, id } = await twoPlaying({ turnSeconds: 1 });
    await clock.advance(999);
    // Two moves are queued as the deadline passes, so the same seat has a new turn by then.
    const move = (seat) => runner.submit(() => ({ type: "move", seat, ...adds(1)() }));
    vi.spyOn(runner, "now").mockReturnValue(1000);
    const moves = [move(0), move(1)];
    runner.scheduler.plan();
    await Promise.all(moves);
    await clock.advance(0);
    expect(await inputsOf(id)).toEqual(["sit", "sit", "move", "move"]);
  });

  test("drops a bot's move if its turn has passed while it thought", async () => {
    const thoughts = [];
    const bot = () => new Promise((decided) => thoughts.push(() => decided(adds(2)())));
    const { clock, create } = await testProcess(game, { bot });
    const runner = await create({ bots: 1, pace: 0 });
    await attach(runner, "ann");
    await clock.advance(0);
    await add(runner, 1);
    await runner.submit(() => ({ type: "timeout", seat: 1 }));
    await add(runner, 1);
    thoughts[0]();
    await clock.advance(0);
    expect([runner.match.state.count, thoughts.length]).toEqual([1 + 9 + 1, 2]);
  });

  test("does not try a task that failed again until the match has moved on", async () => {
    const tries = [];
    function onAdd({ state }, amount) {
      if (amount === 9 && tries.push(state.count) === 1) throw new Error("A bug");
    }
    const { clock, twoPlaying } = await testProcess(adding("brittle", { onAdd }));
    const { runner } = await twoPlaying({ turnSeconds: 1 });
    await clock.advance(10_000);
    expect(tries).toEqual([9]);
    await add(runner, 1);
    await clock.advance(1000);
    expect(tries).toEqual([9, 10]);
  });
});
