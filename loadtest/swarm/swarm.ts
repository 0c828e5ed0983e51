import { resolve } from "node:path";
import { Client, type GameInfo } from "facedown/client";
import type { LoadtestOptions } from "../../src/cli/loadtest.ts";
import { sum } from "../../src/simulate/statistics.ts";
import { type Child, startChild } from "../child.ts";
import { within } from "../within.ts";
import type { Driver } from "./driver.ts";
import { chooseGames, roomsAtHand } from "./games.ts";
import { percentile } from "./latencies.ts";
import { Meter } from "./meter.ts";
import type { Booking } from "./party.ts";
import { failuresOf, type Report, type Span, type Stage } from "./report.ts";
import { addError } from "./tally.ts";
import type { Target } from "./target.ts";

/** A run that takes this much longer than it planned to is stuck. */
const GRACE_SECONDS = 300;
const GRACE_SECONDS_A_PLAYER = 0.05;
const SETTLE_SECONDS = 1;
/** A short stage can fall within a game's own wait, so it is held this much longer for a move. */
const PATIENCE_SECONDS = 60;

/** For each stage, the parties that come in it: one of each game in turn, spread over the ramp. */
export function bookStages(games: GameInfo[], options: LoadtestOptions): Booking[][] {
  let [number, seated] = [0, 0];
  return options.players.map((players) => {
    const bookings: Booking[] = [];
    for (const before = seated; seated < players; number++) {
      const game = games[number % games.length] as GameInfo;
      const seats = options.seats ?? game.defaultSeats;
      const delay = (options.ramp * 1000 * (seated - before)) / (players - before);
      bookings.push({ number, game, seats, delay });
      seated += seats;
    }
    return bookings;
  });
}

async function runStages(
  meter: Meter,
  { own }: Target,
  drivers: Child<Driver>[],
  plan: Booking[][],
  options: LoadtestOptions,
): Promise<Stage[]> {
  const emptyHeap = (await own?.call("collected"))?.heap;
  await meter.read();
  const emptyResident = meter.last.server?.resident;
  const stages: Stage[] = [];
  for (const bookings of plan) {
    for (const [at, driver] of drivers.entries()) {
      const share = bookings.filter(({ number }) => number % drivers.length === at);
      await driver.call("book", share);
    }
    await meter.measure(options.ramp);
    // Those who are late would be counted against the stage. If they never come, the run is stuck.
    do await meter.measure(SETTLE_SECONDS);
    while (meter.last.coming > 0);
    const profile = bookings === plan.at(-1) && options.cpuProf;
    if (profile) await own?.call("startProfile");
    const held = await meter.measure(options.seconds, PATIENCE_SECONDS);
    if (profile) await own?.call("saveProfile", resolve(profile));
    const each = (now?: number, empty?: number) =>
      now && empty && held.matches > 0 ? (now - empty) / 1024 / held.matches : null;
    stages.push({
      ...held,
      residentKilobytesPerMatch: each(meter.last.server?.resident, emptyResident),
      // This stops the server for a moment, which falls in the next ramp and in no stage.
      heapKilobytesPerMatch: each((await own?.call("collected"))?.heap, emptyHeap),
    });
  }
  return stages;
}

async function run(
  target: Target,
  drivers: Child<Driver>[],
  options: LoadtestOptions,
  onSpan: (span: Span) => void,
): Promise<Report> {
  const { url, own } = target;
  const served = await new Client(url).get<GameInfo[]>("/games");
  const games = chooseGames(served, await roomsAtHand(options.games), options);
  const plan = bookStages(games, options);
  await Promise.all(drivers.map((driver) => driver.call("prepare", url, options)));
  const meter = new Meter(target, drivers, onSpan);
  const stages = await runStages(meter, target, drivers, plan, options);

  const ends = await Promise.all(drivers.map((driver) => driver.call("finish")));
  const audit = await own?.call("audit");
  const { total, timeline, last } = meter;
  for (const [kind, count] of ends.flatMap(({ errors }) => [...errors]))
    addError(total, kind, count);
  const { think, drops, seed } = options;
  const found = {
    url,
    games: [...new Set(plan.flat().map(({ game }) => game.id))],
    options: { think, drops, drivers: drivers.length, seed },
    stages,
    timeline,
    moves: total.moves,
    joins: total.joins,
    joinLatency: {
      p50: percentile(total.joinLatencies, 0.5),
      p99: percentile(total.joinLatencies, 0.99),
    },
    drops: total.drops,
    bytes: { received: last.received, sent: last.sent },
    errors: [...total.errors].map(([message, count]) => ({ message, count })),
    secrets: {
      filtered: sum(ends.map(({ secrets }) => secrets.filtered)),
      replayed: sum(ends.map(({ secrets }) => secrets.replayed)),
      problems: ends.flatMap(({ secrets }) => secrets.problems),
    },
    chips: {
      users: sum(ends.map(({ chips }) => chips.users)),
      entries: audit?.entries ?? null,
      problems: ends.flatMap(({ chips }) => chips.problems).concat(audit?.problem ?? []),
    },
  };
  return { ...found, failures: failuresOf(found, options) };
}

/** Plays a load test against a server. `onSpan` is told how it is going, about once a second. */
export async function swarm(
  target: Target,
  options: LoadtestOptions,
  onSpan: (span: Span) => void = () => {},
): Promise<Report> {
  const { players, ramp, seconds } = options;
  const grace = GRACE_SECONDS + GRACE_SECONDS_A_PLAYER * Math.max(...players);
  const drivers = Array.from({ length: options.drivers }, () => startChild<Driver>("swarm/driver"));
  try {
    const limit = players.length * (ramp + seconds + PATIENCE_SECONDS) + grace;
    return await within(limit, "The load test", run(target, drivers, options, onSpan));
  } finally {
    await Promise.all(drivers.map((driver) => driver.stop()));
  }
}
