import { barChart, histogram } from "../../src/simulate/charts.ts";
import { html, htmlPage, htmlTable } from "../../src/simulate/markup.ts";
import { rounded } from "../rounded.ts";
import type { Report, Span, Stage } from "./report.ts";
import { figure, findingsOf, settingOf, stageRows, verdictOf } from "./text.ts";

const MOST_COLUMNS = 60;

const OVER_TIME: Record<string, (span: Span) => number | null> = {
  "Players connected": (span) => span.players,
  "Moves a second": (span) => span.movesPerSecond,
  "Latency, median (ms)": (span) => span.latency.p50,
  "Latency, 99th percentile (ms)": (span) => span.latency.p99,
  "Server CPU (% of a core)": (span) => span.serverCpuPercent,
  "Server memory (MB)": (span) => span.residentMegabytes,
  Errors: (span) => span.errors,
};

const BY_STAGE: Record<string, (stage: Stage) => number | null> = {
  "Server CPU a move (µs)": (stage) => stage.cpuPerMove,
  "Memory a match (KB)": (stage) => stage.residentKilobytesPerMatch,
  "Heap a match (KB)": (stage) => stage.heapKilobytesPerMatch,
};

/** A load test as one HTML page with charts, which needs no other file. */
export function reportPage(report: Report): string {
  const { timeline, stages } = report;
  const width = Math.ceil(timeline.length / MOST_COLUMNS);
  const overTime = Object.entries(OVER_TIME).flatMap(([caption, of]) => {
    if (!timeline.some(of)) return [];
    const bins = Array.from({ length: Math.ceil(timeline.length / width) }, (_, at) => {
      const spans = timeline.slice(at * width, (at + 1) * width);
      const count = rounded(Math.max(...spans.map((span) => of(span) ?? 0)));
      return { from: timeline[at * width - 1]?.second ?? 0, to: spans.at(-1)?.second ?? 0, count };
    });
    return histogram(caption, bins, (second) => `${Math.round(second)} s`);
  });
  const byStage = Object.entries(BY_STAGE).flatMap(([caption, of]) => {
    const bars = stages.flatMap((stage) => {
      const value = of(stage);
      return value === null ? [] : { name: `${stage.players} players`, value };
    });
    return bars.length > 1 ? barChart(caption, bars, figure) : [];
  });
  return htmlPage(
    "Load test",
    html`<p><strong>${verdictOf(report)}</strong></p>
<p>${settingOf(report)}</p>
<ul>${findingsOf(report).map((finding) => html`<li>${finding}</li>`)}</ul>
<h2>By stage</h2>
${htmlTable(stageRows(report))}
${byStage}
<h2>Over time</h2>
${width > 1 ? html`<p>Each column shows the highest of ${width} seconds.</p>` : ""}
${overTime}`,
  );
}
