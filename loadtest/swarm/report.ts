import type { LoadtestOptions } from "../../src/cli/loadtest.ts";
import { percentile } from "./latencies.ts";
import type { SecretsCheck } from "./secrets.ts";
import { errorCount, type Tally } from "./tally.ts";

/** How things stand at one moment. Bytes and CPU time are totals since the start. */
export interface Reading {
  seconds: number;
  players: number;
  matches: number;
  /** Parties that have yet to get into their first match. */
  coming: number;
  received: number;
  sent: number;
  /** In microseconds, for each driver. */
  driverCpu: number[];
  server: { cpu: number; resident: number } | undefined;
}

/** The figures for the time between two readings. Null stands for what could not be measured. */
export function spanOf(from: Reading, to: Reading, tally: Tally) {
  const seconds = to.seconds - from.seconds;
  const { moves, latencies } = tally;
  const cpu = from.server && to.server ? to.server.cpu - from.server.cpu : null;
  const perMove = (total: number | null) => (total === null || moves === 0 ? null : total / moves);
  const driverCpu = Math.max(...to.driverCpu.map((used, at) => used - (from.driverCpu[at] ?? 0)));
  return {
    /** Seconds from the start of the run to the end of this. */
    second: to.seconds,
    players: to.players,
    matches: to.matches,
    moves,
    movesPerSecond: moves / seconds,
    /** Milliseconds from when a move was due to its acknowledgement. */
    latency: {
      p50: percentile(latencies, 0.5),
      p95: percentile(latencies, 0.95),
      p99: percentile(latencies, 0.99),
      max: percentile(latencies, 1),
    },
    joins: tally.joins,
    errors: errorCount(tally),
    /** To all the players together. */
    bytesPerMove: perMove(to.received - from.received),
    serverCpuPercent: cpu === null ? null : cpu / 1e4 / seconds,
    /** In microseconds. */
    cpuPerMove: perMove(cpu),
    residentMegabytes: to.server ? to.server.resident / 2 ** 20 : null,
    /** Of the busiest driver. */
    driverCpuPercent: driverCpu / 1e4 / seconds,
  };
}

/** The figures for some stretch of a run. */
export type Span = ReturnType<typeof spanOf>;

/** The time for which one number of players was held. */
export interface Stage extends Span {
  /** What the server has grown by since before the first player came, for each match. */
  residentKilobytesPerMatch: number | null;
  /** The same of its heap, after a collection. Only for a server that the test started. */
  heapKilobytesPerMatch: number | null;
}

/** All that a load test found. */
export interface Report {
  url: string;
  games: string[];
  options: Pick<LoadtestOptions, "think" | "drops" | "drivers" | "seed">;
  stages: Stage[];
  /** The whole run, in spans of about a second. */
  timeline: Span[];
  moves: number;
  joins: number;
  joinLatency: { p50: number | null; p99: number | null };
  drops: number;
  bytes: { received: number; sent: number };
  errors: { message: string; count: number }[];
  secrets: SecretsCheck;
  /** `entries` is how many the audit of the whole ledger read, if there was one. */
  chips: { users: number; entries: number | null; problems: string[] };
  /** Why the test fails. It passes if there are none. */
  failures: string[];
}

/** The reasons for which a run fails. */
export function failuresOf(
  { stages, errors, secrets, chips }: Pick<Report, "stages" | "errors" | "secrets" | "chips">,
  { maxErrors, maxP99 = Number.POSITIVE_INFINITY, minRate = 0 }: LoadtestOptions,
): string[] {
  const errorTotal = errors.reduce((total, { count }) => total + count, 0);
  const slowest = Math.max(...stages.map(({ latency }) => latency.p99 ?? 0));
  const rate = stages.at(-1)?.movesPerSecond ?? 0;
  return [
    stages.some(({ moves }) => moves === 0) && "A stage passed without a move.",
    errorTotal > maxErrors && `There were ${errorTotal} errors (--max-errors ${maxErrors}).`,
    slowest > maxP99 && `The 99th percentile was ${slowest.toFixed(1)} ms (--max-p99 ${maxP99}).`,
    rate < minRate && `There were ${rate.toFixed(1)} moves a second (--min-rate ${minRate}).`,
    secrets.problems.length > 0 && "A bot saw a hidden field.",
    chips.problems.length > 0 && "The chips do not add up.",
  ].filter((failure) => failure !== false);
}
