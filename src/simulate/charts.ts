// Charts use percentages for x and pixels for y, so their text keeps its size on any screen.
import { html, type Markup } from "./markup.ts";
import type { Bin, Estimate } from "./statistics.ts";

/** One bar of a chart. With `low` and `high`, it also gets an error bar. */
export type Bar = { name: string; value: number } & Partial<Estimate>;

const ROW_HEIGHT = 40;
const COLUMN_HEIGHT = 120;

const cssPercent = (share: number) => `${(share * 100).toFixed(2)}%`;

function figure(caption: string, height: number, marks: Markup): Markup {
  return html`<figure><figcaption>${caption}</figcaption>
<svg role="img" aria-label="${caption}" height="${height}">${marks}</svg></figure>`;
}

/** An error bar on the row at `y`: a line with a tick at each end. */
function whisker(low: string, high: string, y: number): Markup {
  const line = (x1: string, x2: string, y1: number, y2: number) =>
    html`<line class="whisker" x1="${x1}" x2="${x2}" y1="${y + y1}" y2="${y + y2}"/>`;
  return html`${line(low, high, 7, 7)}${line(low, low, 2, 12)}${line(high, high, 2, 12)}`;
}

/** An SVG chart of horizontal bars that start at zero. The scale reaches at least to `most`. */
export function barChart(
  caption: string,
  bars: readonly Bar[],
  format: (value: number) => string,
  most = 0,
): Markup {
  const ends = bars.flatMap(({ value, low = value, high = value }) => [low, high]);
  const least = Math.min(0, ...ends);
  const span = Math.max(most, ...ends) - least || 1;
  const x = (value: number) => cssPercent((value - least) / span);
  const rows = bars.map(({ name, value, low, high }, index) => {
    const y = index * ROW_HEIGHT + 20;
    const errorBar = low === undefined || high === undefined ? "" : whisker(x(low), x(high), y);
    return html`<text y="${y - 5}">${name}</text>
<text x="100%" y="${y - 5}" text-anchor="end">${format(value)}</text>
<rect class="track" y="${y}" width="100%" height="14"/>
<rect class="mark" x="${x(Math.min(0, value))}" y="${y}" width="${cssPercent(Math.abs(value) / span)}" height="14"/>
${errorBar}`;
  });
  return figure(caption, bars.length * ROW_HEIGHT, html`${rows}`);
}

/** An SVG chart with a column for each bin, labelled with the range and the largest count. */
export function histogram(
  caption: string,
  bins: readonly Bin[],
  format: (value: number) => string,
): Markup {
  const tallest = Math.max(1, ...bins.map(({ count }) => count));
  const baseline = COLUMN_HEIGHT + 20;
  const columns = bins.map(({ from, to, count }, index) => {
    const height = Math.ceil((count / tallest) * COLUMN_HEIGHT);
    const range = from === to ? format(from) : `${format(from)} to ${format(to)}`;
    return html`<rect class="mark" x="${cssPercent((index + 0.05) / bins.length)}" y="${baseline - height}"
width="${cssPercent(0.9 / bins.length)}" height="${height}"><title>${range}: ${count}</title></rect>`;
  });
  return figure(
    caption,
    baseline + 20,
    html`<text y="14">${tallest}</text><rect class="track" y="19" width="100%" height="1"/>${columns}
<text y="${baseline + 16}">${format(bins[0]?.from ?? 0)}</text>
<text x="100%" y="${baseline + 16}" text-anchor="end">${format(bins.at(-1)?.to ?? 0)}</text>`,
  );
}
