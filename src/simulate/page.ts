import { barChart, histogram } from "./charts.ts";
import { html, htmlPage, htmlTable } from "./markup.ts";
import type { Simulation, Standing } from "./report.ts";
import { decimal, percent, type Rows, summaryOf, tablesOf } from "./tables.ts";

const MAX_EVENT_BARS = 10;

/** A simulation as one HTML page with charts, which needs no other file. */
export function simulationPage(found: Simulation): string {
  const tables = tablesOf(found);
  const standings = (heading: string, rows: Standing[], table: Rows) => {
    const rates = rows.map(({ name, winRate }) => ({ name, ...winRate }));
    const scores = rows.flatMap(({ name, score }) => (score ? [{ name, ...score }] : []));
    return html`<h2>${heading}</h2>
${barChart("Win rate, with its 95% interval", rates, percent, 1)}
${scores.length > 0 ? barChart(`Mean ${found.measure}, with its 95% interval`, scores, decimal) : ""}
${htmlTable(table)}`;
  };
  const events = found.events
    .slice(0, MAX_EVENT_BARS)
    .map(({ name, count }) => ({ name, value: count / found.matches }));
  return htmlPage(
    `Simulation of ${found.game}`,
    html`<p>${summaryOf(found)}</p>
${found.warnings.map((warning) => html`<p><strong>Warning:</strong> ${warning}</p>`)}
${standings("By bot", found.bots, tables.bots)}
${standings("By seat", found.seats, tables.seats)}
<h2>Length</h2>
${histogram("Matches, by their number of moves", found.moves.bins, decimal)}
${htmlTable(tables.lengths)}
<h2>Endings</h2>
${htmlTable(tables.endings)}
<h2>Events</h2>
${barChart("The commonest, for each match", events, decimal)}
${htmlTable(tables.events)}`,
  );
}
