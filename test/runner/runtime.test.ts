import { expect, test, vi } from "vitest";
import { copyMatch, lateness } from "../../loadtest/bench/parking.ts";
import { Runner } from "../../src/runner/runner.ts";
import { adding } from "../recovery/adding.ts";
import { add, addition, testProcess } from "./process.ts";

const game = adding("adding");

test("a command loads its match, once for many callers, and it unloads again", async () => {
  const { clock, runtime, twoPlaying } = await testProcess(game);
  const { runner, id, leave } = await twoPlaying();
  const move = addition(runner);
  leave();
  const answers = await Promise.all([1, 2, 3].map(() => runtime.call(id, move)));
  expect(answers).toEqual(Array(3).fill({ step: 3 }));
  expect([runner.state, runtime.runners.get(id).state]).toEqual(["closed", "live"]);
  await clock.advance(61_000);
  expect(runtime.runners.size).toBe(0);
  await expect(runtime.call("none", move)).rejects.toMatchObject({ code: 522 });
});

test("a command reaches a match on another process, and takes it over when that one dies", async () => {
  const one = await testProcess(game, { alone: false });
  const two = await testProcess(game, { beside: one });
  const { runner, id } = await one.twoPlaying();
  expect(await two.runtime.call(id, addition(runner))).toEqual({ step: 3 });
  expect([runner.match.state.step, two.runtime.runners.size]).toEqual([3, 0]);

  await one.stop();
  one.runtime.runners.clear();
  const answer = two.runtime.call(id, addition(runner));
  await one.clock.advance(4000);
  expect(await answer).toEqual({ step: 4 });
});

test("an idle runner learns that its lease is gone, and a lease with no runner is freed", async () => {
  const { store, clock, heartbeat, twoPlaying } = await testProcess(game, { alone: false });
  const { runner, id } = await twoPlaying();
  await store.claim(id, heartbeat.host, "a claim that came late");
  await clock.advance(10_000);
  expect(runner.state).toBe("closed");
  await clock.advance(22_000);
  expect((await store.match(id)).lease).toBeNull();
});

test("a match that does not replay is held, and is live again under the right rules", async () => {
  let bonus = 0;
  const onAdd = ({ state }) => {
    state.count += bonus;
  };
  const { runtime, twoPlaying } = await testProcess(adding("changing", { onAdd }));
  const { runner, id } = await twoPlaying();
  await add(runner);
  await runner.close("unused");
  bonus = 1;
  const next = new Runner(runtime.services, runner.hosted, id);
  await expect(next.load()).rejects.toMatchObject({ code: 527 });
  expect(next.state).toBe("held");
  bonus = 0;
  expect(await runtime.call(id, { type: "summary" })).toMatchObject({ summary: { step: 3 } });
});

test("draining frees every match, also one that is loading, and takes no more", async () => {
  const { store, runtime, create, twoPlaying } = await testProcess(game);
  const [live, loading] = [await twoPlaying(), await twoPlaying()];
  await loading.runner.close("unused");
  const load = runtime.load({ id: loading.id, game: "adding" });
  await Promise.all([runtime.drain(), load]);
  for (const { id } of [live, loading]) expect((await store.match(id)).lease).toBeNull();
  await expect(create()).rejects.toMatchObject({ code: 503 });
});

test("a move does not wait for the matches that are being woken, and all of those time out", async () => {
  const { store, clock, heartbeat, runtime, twoPlaying } = await testProcess(game);
  const [live, slow] = [await twoPlaying(), await twoPlaying({ turnSeconds: 86_400 })];
  await slow.runner.close("unused");
  await copyMatch(store.db, slow.id, 40, { from: heartbeat.now(), ms: 0 });
  const load = runtime.load.bind(runtime);
  let loadsBeforeAnswer = null;
  const loads = vi.spyOn(runtime, "load").mockImplementationOnce((row) => {
    loadsBeforeAnswer = add(live.runner).then(() => loads.mock.calls.length);
    return load(row);
  });
  await clock.advance(1000);
  expect(await loadsBeforeAnswer).toBeLessThan(5);
  expect(await lateness(store.db, slow.id)).toEqual(Array(40).fill(1000));
});
