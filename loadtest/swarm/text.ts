import type { Rows } from "../../src/simulate/tables.ts";
import { textTable } from "../../src/simulate/text.ts";
import { rounded } from "../rounded.ts";
import type { Report, Span, Stage } from "./report.ts";

/** Above this share of a core, a driver's own queue is part of every latency. */
const BUSY_DRIVER_PERCENT = 80;

/** A figure for a reader, or a dash for one that could not be measured. */
export const figure = (value: number | null): string =>
  value === null ? "-" : `${rounded(value)}`;

const MEASURES: Record<string, (stage: Stage) => number | null> = {
  Players: (stage) => stage.players,
  Matches: (stage) => stage.matches,
  "Moves a second": (stage) => stage.movesPerSecond,
  "Latency, median (ms)": (stage) => stage.latency.p50,
  "Latency, 95th percentile": (stage) => stage.latency.p95,
  "Latency, 99th percentile": (stage) => stage.latency.p99,
  "Latency, worst": (stage) => stage.latency.max,
  Joins: (stage) => stage.joins,
  Errors: (stage) => stage.errors,
  "Bytes a move, to all": (stage) => stage.bytesPerMove,
  "Server CPU (% of a core)": (stage) => stage.serverCpuPercent,
  "Server CPU a move (µs)": (stage) => stage.cpuPerMove,
  "Server memory (MB)": (stage) => stage.residentMegabytes,
  "Memory a match (KB)": (stage) => stage.residentKilobytesPerMatch,
  "Heap a match (KB)": (stage) => stage.heapKilobytesPerMatch,
  "Busiest driver (% of a core)": (stage) => stage.driverCpuPercent,
};

/** A row for each measure, and a column for each stage. */
export const stageRows = ({ stages }: Report): Rows => [
  ["Stage", ...stages.map((_, at) => `${at + 1}`)],
  ...Object.entries(MEASURES).map(([name, of]) => [name, ...stages.map((it) => figure(of(it)))]),
];

/** What was played, in a sentence. */
export const settingOf = ({ games, url, options }: Report): string =>
  `${games.join(", ")} at ${url}; players think for about ${options.think} ms.`;

/** The totals and the checks, as sentences. */
export function findingsOf(report: Report): string[] {
  const { moves, joins, joinLatency, drops, bytes, secrets, chips } = report;
  const megabytes = (count: number) => figure(count / 2 ** 20);
  const audited = chips.entries ? `, and ${chips.entries} ledger entries audited` : "";
  const busy = report.stages.some((stage) => stage.driverCpuPercent > BUSY_DRIVER_PERCENT);
  return [
    `${moves} moves, ${joins} joins (median ${figure(joinLatency.p50)} ms, 99th percentile ${figure(joinLatency.p99)}) and ${drops} planned drops.`,
    `The players received ${megabytes(bytes.received)} MB and sent ${megabytes(bytes.sent)} MB.`,
    `Secrets: ${secrets.filtered} views held against the filters, and ${secrets.replayed} against the replay.`,
    ...secrets.problems,
    chips.users > 0 ? `Chips: counted for ${chips.users} users${audited}.` : "Chips: none counted.",
    ...chips.problems,
    ...report.errors.map(({ message, count }) => `Error, ${count} times: ${message}`),
    ...(busy
      ? ["A driver was nearly flat out, which adds to the latencies. Raise --drivers."]
      : []),
  ];
}

/** Whether it passed, and if not why. */
export const verdictOf = ({ failures }: Report): string =>
  failures.length === 0 ? "The load test passes." : `The load test fails. ${failures.join(" ")}`;

/** A report for a terminal. */
export function reportText(report: Report): string {
  // As tables of one column, so that a server's words cannot drive the terminal.
  const lines = (...all: string[]) => textTable(all.map((line) => [line]));
  const parts = [
    lines(settingOf(report)),
    textTable(stageRows(report)),
    lines(...findingsOf(report)),
    verdictOf(report),
  ];
  return `${parts.join("\n\n")}\n`;
}

/** One line of live progress. */
export const progressLine = (span: Span, errors: number): string =>
  `${Math.round(span.second)} s: ${span.players} players, ${figure(span.movesPerSecond)} moves/s, ` +
  `p99 ${figure(span.latency.p99)} ms, CPU ${figure(span.serverCpuPercent)}%, ` +
  `${figure(span.residentMegabytes)} MB, ${errors} errors`;
