import type { Count, Simulation, Standing } from "./report.ts";
import type { Estimate, Spread } from "./statistics.ts";

/** Rows of text under a row of headings. The first cell of each row names it. */
export type Rows = string[][];

/** Formats a share from 0 to 1 as a percentage with one decimal. */
export const percent = (share: number): string => `${(share * 100).toFixed(1)}%`;
/** Formats a number with thousands separators and up to two decimals. */
export const decimal = (value: number): string =>
  (Math.round(value * 100) / 100 + 0).toLocaleString("en-US");

const cells = (estimate: Estimate | null, write: (value: number) => string) =>
  estimate
    ? [write(estimate.value), `${write(estimate.low)} to ${write(estimate.high)}`]
    : ["", ""];

/** A line that gives the number of matches, the bots, the seed, the rules and the draws. */
export function summaryOf({ matches, lineup, rotated, seed, rules, draws }: Simulation): string {
  const seating = rotated && lineup.length > 1 ? ", with seats rotated" : "";
  const options = Object.keys(rules).length > 0 ? ` Rules: ${JSON.stringify(rules)}.` : "";
  const played = `${decimal(matches)} ${matches === 1 ? "match" : "matches"}`;
  return `${played} of ${lineup.join(" v ")}${seating}. Seed: ${seed}.${options} With no winner: ${decimal(draws)}.`;
}

/** A simulation's figures as tables of strings, which the text and the page both show. */
export function tablesOf(found: Simulation) {
  const standings = (heading: string, rows: Standing[]): Rows => {
    const scored = rows.some(({ score }) => score);
    const scoreHeadings = scored ? [found.measure, "95% interval"] : [];
    return [
      [heading, "wins", "win rate", "95% interval", ...scoreHeadings],
      ...rows.map(({ name, wins, winRate, score }) => [
        name,
        decimal(wins),
        ...cells(winRate, percent),
        ...(scored ? cells(score, decimal) : []),
      ]),
    ];
  };
  const spread = (name: string, { mean, min, median, p95, max }: Spread) => [
    name,
    ...[mean, min, median, p95, max].map(decimal),
  ];
  const counts = (rows: Count[], write: (value: number) => string) =>
    rows.map(({ name, count }) => [name, decimal(count), write(count / found.matches)]);
  return {
    bots: standings("bot", found.bots),
    seats: standings("seat", found.seats),
    lengths: [
      ["length", "mean", "least", "median", "p95", "most"],
      spread("moves", found.moves),
      spread("rounds", found.rounds),
    ],
    endings: [["ending", "matches", "share"], ...counts(found.endings, percent)],
    events: [["event", "count", "a match"], ...counts(found.events, decimal)],
  };
}
