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
