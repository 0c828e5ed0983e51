import { expect, test } from "vitest";
import { adding } from "../recovery/adding.ts";
import { attach, testProcess } from "./process.ts";

/** A process whose Redis has just gone. `mend` brings it back. */
async function withoutRedis() {
  const process = await testProcess(adding("adding"));
  let backAt: number | undefined;
  process.runtime.services.lastOutage = () => ({
    until: backAt ?? process.heartbeat.now(),
    ongoing: backAt === undefined,
  });
  const mend = () => {
    backAt = process.heartbeat.now();
  };
  return { ...process, mend };
}

test("a turn starts again while its user is locked out, and once more after that", async () => {
  const { clock, twoPlaying, mend } = await withoutRedis();
  const { runner, seats } = await twoPlaying({ turnSeconds: 10, bankSeconds: 5 });
  runner.presence.drop(seats[0]);
  await clock.advance(59_000);
  mend();
  runner.presence.reconnect(seats[0]);
  await clock.advance(15_000);
  expect([runner.match.state.count, runner.match.turn(0).deadline]).toEqual([0, 75_000]);
  await clock.advance(1000);
  expect(runner.match.state.count).toBe(9);
});

test("someone who is connected runs out of time as ever", async () => {
  const { clock, twoPlaying } = await withoutRedis();
  const { runner } = await twoPlaying({ turnSeconds: 10 });
  await clock.advance(10_000);
  expect(runner.match.state.count).toBe(9);
});

test("a match waits for those who could not sit down", async () => {
  const { clock, create, mend } = await withoutRedis();
  const runner = await create({ idleSeconds: 30 });
  await attach(runner, "ann");
  await clock.advance(100_000);
  mend();
  await clock.advance(59_000);
  expect(runner.match.state.over).toBe(false);
  await clock.advance(1000);
  expect(runner.match.state.ending).toBe("abandoned");
});

/** Ann has had two seconds of a turn of ten when her process stops, and another takes over. */
async function takenOver() {
  const one = await testProcess(adding("adding"), { alone: false });
  const two = await testProcess(adding("adding"), { beside: one });
  const { runner, id } = await one.twoPlaying({ turnSeconds: 10 });
  await one.clock.advance(2000);
  await one.stop();
  runner.scheduler.stop();
  one.runtime.runners.clear();
  const timeLeft = async () =>
    (await two.runtime.call(id, { type: "summary" })).deadlines[0] - one.clock.now();
  return { ...two, id, timeLeft };
}

test.each([4000, 12_000])(
  "a player who notices after %i ms that their process has frozen loses no time",
  async (ms) => {
    const { clock, timeLeft } = await takenOver();
    await clock.advance(ms);
    expect(await timeLeft()).toBe(10_000);
  },
);

test("the clocks of a dead process's match run on, if nobody comes back to it", async () => {
  const { clock, inputsOf, id } = await takenOver();
  await clock.advance(22_000);
  expect(await inputsOf(id)).toEqual(["sit", "sit"]);
  await clock.advance(2000);
  await expect.poll(() => inputsOf(id)).toContain("timeout");
});
