import fc from "fast-check";
import { expect, test } from "vitest";
import { figures, figuresJson, figuresText } from "../../loadtest/bench/figures.ts";
import { chipsProblem } from "../../loadtest/swarm/chips.ts";
import { addLatency, percentile } from "../../loadtest/swarm/latencies.ts";
import { Meter } from "../../loadtest/swarm/meter.ts";
import { failuresOf, spanOf } from "../../loadtest/swarm/report.ts";
import { bookStages } from "../../loadtest/swarm/swarm.ts";
import { addError, errorCount, newTally } from "../../loadtest/swarm/tally.ts";
import { Turnstile } from "../../loadtest/swarm/turnstile.ts";

test("a percentile is never too low, and at most 2% too high", () => {
  const times = fc.array(fc.double({ min: 0.01, max: 1e6, noNaN: true }), { minLength: 1 });
  const holds = fc.property(times, fc.constantFrom(0.5, 0.99, 1), (all, share) => {
    const latencies = new Map();
    for (const ms of all) addLatency(latencies, ms);
    const exact = all.toSorted((a, b) => a - b)[Math.ceil(share * all.length) - 1];
    expect(percentile(latencies, share) / exact).toBeGreaterThan(0.999_999);
    expect(percentile(latencies, share) / exact).toBeLessThan(1.020_001);
  });
  fc.assert(holds, { seed: 1 });
  expect(percentile(new Map(), 0.5)).toBeNull();
});

test("every error is counted, under a bounded number of kinds", () => {
  const tally = newTally();
  for (let count = 0; count < 100; count++) addError(tally, new Error(`Fault ${count}`));
  expect([errorCount(tally), tally.errors.size]).toEqual([100, 21]);
});

test("a turnstile lets two in at a time, and goes on after one fails", async () => {
  const turnstile = new Turnstile(2);
  let inside = 0;
  const work = async (number) => {
    const found = ++inside;
    await new Promise(setImmediate);
    inside--;
    return number < 2 ? Promise.reject("failed") : found;
  };
  const all = [0, 1, 2, 3].map((number) => turnstile.pass(() => work(number)).catch(String));
  const [first, second, ...counts] = await Promise.all(all);
  expect([first, second]).toEqual(["failed", "failed"]);
  expect(Math.max(...counts)).toBe(2);
});

test("a span's figures are the differences between its readings", () => {
  const reading = (seconds, received, cpu, driverCpu) => ({
    seconds,
    received,
    driverCpu,
    server: { cpu, resident: 2 ** 27 },
  });
  const [from, to] = [reading(3, 1000, 5e6, [1e6, 1e6]), reading(5, 9000, 6e6, [1.2e6, 2.5e6])];
  expect(spanOf(from, to, { ...newTally(), moves: 40 })).toMatchObject({
    movesPerSecond: 20,
    bytesPerMove: 200,
    cpuPerMove: 25_000,
    serverCpuPercent: 50,
    driverCpuPercent: 75,
    residentMegabytes: 128,
  });
});

test.each([
  ["until its first move", 60, 1],
  ["no longer than its patience", 0, 0],
])("a stage with no move is held %s", async (_, patience, moves) => {
  const movesByReading = [0, 0, 1];
  const read = () => ({ tally: { ...newTally(), moves: movesByReading.shift() } });
  const meter = new Meter({ vitals() {} }, [{ call: read }], () => {});
  await meter.read();
  expect(await meter.measure(0, patience)).toMatchObject({ moves });
});

test("stages fill whole tables, of each game in turn, over the ramp", () => {
  const games = [{ defaultSeats: 2 }, { defaultSeats: 3 }];
  const plan = bookStages(games, { players: [4, 10], ramp: 1 });
  expect(plan.map((stage) => stage.map(({ seats, delay }) => `${seats} at ${delay}`))).toEqual([
    ["2 at 0", "3 at 500"],
    ["2 at 0", "3 at 400"],
  ]);
});

test.each([
  [{}, {}, []],
  [{ maxP99: 50, minRate: 100, maxErrors: 2 }, { errors: [{ count: 2 }] }, []],
  [{ maxP99: 49 }, {}, ["The 99th percentile was 50.0 ms (--max-p99 49)."]],
  [{ minRate: 101 }, {}, ["There were 100.0 moves a second (--min-rate 101)."]],
  [{}, { errors: [{ count: 2 }] }, ["There were 2 errors (--max-errors 0)."]],
  [{}, { stages: [{ moves: 0, latency: {} }] }, ["A stage passed without a move."]],
])("thresholds %j over %j fail with %j", (options, found, failures) => {
  const stages = [{ moves: 500, movesPerSecond: 100, latency: { p99: 50 } }];
  const clean = { stages, errors: [], secrets: { problems: [] }, chips: { problems: [] } };
  expect(failuresOf({ ...clean, ...found }, { maxErrors: 0, ...options })).toEqual(failures);
});

test("chips that agree with each ledger must still add up over the table", async () => {
  const user = (id, won) => {
    const [from, to] = won > 0 ? ["pot", "wallet"] : ["wallet", "pot"];
    const entries = [
      { kind: "grant", from: "house", to: "wallet", amount: 100 },
      { kind: "result", from, to, amount: Math.abs(won) },
    ];
    return {
      get: async (path) => (path === "/me" ? { id, balance: 100 + won, atTables: 0 } : entries),
    };
  };
  expect(await chipsProblem([user("ann", 5), user("bob", -5)])).toBeUndefined();
  expect(await chipsProblem([user("ann", 6), user("bob", -5)])).toBe(
    "ann, bob were given 200 chips, and have 201.",
  );
});

test("the benchmark reports the median of its rounds, and their spread", () => {
  const { all, note } = figures({ cpuPerMove: "CPU" });
  for (const cpuPerMove of [40, 10, 20, 1000]) note("floor", { cpuPerMove });
  expect(figuresText(all)).toMatch(/floor +30 \(10-1000\)/);
  expect(JSON.parse(figuresJson(all)).cpuPerMove).toEqual({ floor: 30 });
});
