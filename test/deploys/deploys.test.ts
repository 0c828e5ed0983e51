import { Client } from "facedown/client";
import { expect, onTestFinished, test } from "vitest";
import { startRedis } from "../../loadtest/services/redis.ts";
import { freePort } from "../../loadtest/services/service.ts";
import { twoAt } from "../recovery/table.ts";
import { guest } from "../support/guest.ts";
import { needing, testPostgres } from "../support/services.ts";
import { games, operator, play, rejoin } from "./operator.ts";

const postgres = await testPostgres();
const OPERATOR_TOKEN = "the operator's token".replaceAll(/\W/g, "-");
const HELD = { code: 527, message: expect.stringContaining("This match is on hold") };
const ONE = { amount: 1 };

async function heldMatches({ url }) {
  const headers = { authorization: `Bearer ${OPERATOR_TOKEN}` };
  const metrics = await (await fetch(`${url}/metrics`, { headers })).text();
  return Number(/^facedown_held_matches (\d+)/m.exec(metrics)[1]);
}

test("a bad deploy holds staked matches through joins and a kill, and a rollback frees them", async () => {
  const { serve, run } = operator();
  const first = await serve("first");
  const table = await twoAt(first.url, "race", { turnSeconds: 600 });
  const [given, unharmed] = [await twoAt(first.url, "race"), await twoAt(first.url, "race")];
  await Promise.all([table.add(3), given.add(2), unharmed.add(1)]);
  const { deadline } = table.seats[1].update.turn;
  const watcher = await new Client(first.url).join("race", table.id, { watch: true });
  onTestFinished(() => watcher.close());

  const [good, bad] = await Promise.all(
    ["harmless", "bad"].map((release) => run(["preflight", ...games(release)])),
  );
  expect(good).toMatchObject({ code: 0, err: expect.stringContaining("3 of 3") });
  expect(good.out).toBe("race: 3 unfinished matches would go on.\nNo match would be held.\n");
  expect(bad.code).toBe(1);
  expect(bad.out).toContain("race: 2 of 3 unfinished matches would be held.");
  expect(bad.out).toContain(`${table.id}: step 4 gives another state than it did`);

  await first.stop("SIGTERM");
  const { port: PORT } = first;
  const broken = await serve("bad", { PORT, OPERATOR_TOKEN });
  for (const { ann, bob, id } of [table, given]) {
    for (const user of [ann, bob, ann]) await expect(user.joinById(id)).rejects.toMatchObject(HELD);
  }
  const heldAt = Date.now();
  expect((await rejoin(unharmed))[0].state.count).toBe(1);
  expect(await table.ann.get(table.path)).toMatchObject({ status: "playing", held: true });
  expect(await table.ann.get("/me")).toMatchObject({ balance: 9900, atTables: 100 });
  expect(await heldMatches(broken)).toBe(2);
  expect(broken.output.match(/A match is held/g)).toHaveLength(2);
  await expect.poll(() => watcher.reason).toEqual(HELD.message);

  const voided = await run(["void", given.id, unharmed.id]);
  expect(voided.out).toBe(`Match ${given.id} is void, and 200 chips were paid back.\n`);
  expect(voided).toMatchObject({ code: 1, err: expect.stringContaining("is not held") });
  expect(await given.ann.get("/me")).toMatchObject({ balance: 10_000, atTables: 0 });
  const heldFor = Date.now() - heldAt;

  await broken.stop("SIGKILL");
  const mended = await serve("harmless", { PORT, OPERATOR_TOKEN });
  const seats = await rejoin(table);
  expect(seats[1].update.turn.deadline).toBeGreaterThanOrEqual(deadline + heldFor);
  expect(seats[1].state).toMatchObject({ count: 3, last: 1 });
  await play(seats, "add", { amount: 3 });
  expect(await table.bob.get("/me")).toMatchObject({ balance: 10_100, atTables: 0 });
  await expect(given.ann.joinById(given.id)).rejects.toThrow("is void");
  await expect.poll(() => [watcher.state.over, watcher.reason]).toEqual([true, ""]);
  expect(await heldMatches(mended)).toBe(0);
  expect(await run(["audit", ...games("harmless")])).toMatchObject({ code: 0 });
});

test("`migrate` carries a staked match across in mid-play, and its replay starts there", async () => {
  const { serve, run, folder } = operator();
  const first = await serve("first");
  const [table, finished] = [await twoAt(first.url, "race"), await twoAt(first.url, "race")];
  await Promise.all([table.add(5), finished.add(12)]);
  const tried = await run(["preflight", ...games("second")]);
  expect(tried.code).toBe(0);
  expect(tried.out).toContain('race: 1 unfinished match would go on, 1 through "migrate".');
  expect(tried.out).toContain("race: 1 of 1 finished match could no longer be replayed.");

  await first.stop("SIGTERM");
  await serve("second", { PORT: first.port });
  const seats = await rejoin(table);
  expect(seats[1].state).toMatchObject({ left: 7, step: 8 });
  await play(seats, "take", { amount: 4 });
  expect(await table.ann.get("/me")).toMatchObject({ balance: 10_100, atTables: 0 });
  const earliest = await table.ann.get(`${table.path}/replay?step=0`);
  expect(earliest).toMatchObject({ step: 8, first: 8, steps: 10, state: { left: 7 } });
  expect(await finished.ann.get(finished.path)).toMatchObject({ result: { winners: [1] } });
  expect((await finished.ann.fetch(`${finished.path}/replay`)).status).toBe(409);

  const file = `${folder}/match.jsonl`;
  await run(["replay", "export", table.id, file]);
  const ends = await Promise.all(
    [["replay", "check", file], ["audit"]].map((words) => run([...words, ...games("second")])),
  );
  expect(ends).toMatchObject([{ code: 0 }, { code: 0 }]);
});

needing("postgres", "redis")("processes that share a Redis", () => {
  async function cluster() {
    const redis = await startRedis();
    onTestFinished(() => redis.stop());
    return async ({ serve }, release) => {
      const PORT = String(await freePort());
      return serve(release, { PORT, REDIS_URL: redis.url, PUBLIC_ADDRESS: `127.0.0.1:${PORT}` });
    };
  }
  /** The same two players, who now call another process. */
  const through = async ({ url }, { ann, bob, id, seats }) => ({
    ann: await guest(url, "Ann", ann.token),
    bob: await guest(url, "Bob", bob.token),
    id,
    seats,
  });
  const leave = ({ seats }) => Promise.all(seats.map(({ room }) => room.leave()));

  test("a rolling deploy, with old and new rules side by side, loses nothing", async () => {
    const [join, studio] = [await cluster(), operator(await postgres.database())];
    const [old, other] = await Promise.all([join(studio, "first"), join(studio, "first")]);
    const [moved, stays] = [await twoAt(other.url, "race"), await twoAt(old.url, "race")];
    await Promise.all([moved.add(3), stays.add(2)]);
    await Promise.all([other.stop("SIGTERM"), leave(stays)]);
    const [fresh, broken] = await Promise.all([join(studio, "second"), join(studio, "bad")]);

    // Each process is asked for a match that only another can replay.
    await play(await rejoin(await through(fresh, moved)), "take", ONE, 1);
    await leave(moved);
    await play(await rejoin(await through(old, moved)), "take", ONE, 1);
    await broken.stop("SIGKILL");
    await play(await rejoin(stays), "add", ONE, 1);

    await old.stop("SIGTERM");
    for (const [table, left] of [
      [moved, 7],
      [stays, 9],
    ]) {
      const seats = await rejoin(await through(fresh, table));
      expect(seats[0].state.left).toBe(left);
      await play(seats, "take", { amount: 4 });
    }
    const audit = await studio.run(["audit", "--json", ...games("second")]);
    expect(JSON.parse(audit.out)).toMatchObject({ atTables: 0 });
    expect(audit.code).toBe(0);
  });

  test("a deployment never seats its players in another's matches, even a restored copy's", async () => {
    const join = await cluster();
    const [live, copy] = [operator(await postgres.database()), operator(await postgres.database())];
    const production = await join(live, "first");
    await live.run(["backup", live.file]);
    expect(await copy.run(["restore", live.file])).toMatchObject({ code: 0 });
    const staging = await join(copy, "first");

    const seat = async ({ url }) => (await (await guest(url, "Guest")).joinOrCreate("race")).room;
    const [waiting, tester, next] = [
      await seat(production),
      await seat(staging),
      await seat(production),
    ];
    expect(tester.roomId).not.toBe(waiting.roomId);
    expect(next.roomId).toBe(waiting.roomId);
  });
});
