import { textTable } from "../../src/simulate/text.ts";
import { rounded } from "../rounded.ts";

/** One measure, with its value in each round for each of the things compared. */
export interface Figure {
  /** Its key in the JSON. */
  key: string;
  label: string;
  rounds: Record<string, number[]>;
}

/** The value that a share of some values do not exceed. Between two values, it interpolates. */
export function quantile(values: readonly number[], share: number): number {
  const sorted = values.toSorted((one, other) => one - other);
  const at = (sorted.length - 1) * share;
  const [below = Number.NaN, above = Number.NaN] = [sorted[Math.floor(at)], sorted[Math.ceil(at)]];
  return below + (above - below) * (at % 1);
}

/** How many requests `medianMs` makes. */
export const REQUESTS = 50;

/** The median time of a request that is made again and again. */
export async function medianMs(request: () => Promise<unknown>): Promise<number> {
  const times: number[] = [];
  for (let count = 0; count < REQUESTS; count++) {
    const start = performance.now();
    await request();
    times.push(performance.now() - start);
  }
  return quantile(times, 0.5);
}

/** Collects what a scenario measures. `labels` names each measure for a reader. */
export function figures<Key extends string>(labels: Record<Key, string>) {
  const all: Figure[] = Object.entries<string>(labels).map(([key, label]) => ({
    key,
    label,
    rounds: {},
  }));
  const note = (subject: string, values: Partial<Record<Key, number>>) => {
    for (const { key, rounds } of all) {
      const value = values[key as Key];
      if (value !== undefined) rounds[subject] = [...(rounds[subject] ?? []), value];
    }
  };
  return { all, note };
}

/** A table of medians. Where there were several rounds, the least and the most follow. */
export function figuresText(all: Figure[]): string {
  const subjects = [...new Set(all.flatMap(({ rounds }) => Object.keys(rounds)))];
  const cell = (values: number[] = []) => {
    const [median, least, most] = [0.5, 0, 1].map((share) => rounded(quantile(values, share)));
    return values.length > 1 ? `${median} (${least}-${most})` : values.length ? `${median}` : "";
  };
  const rows = subjects.map((name) => [name, ...all.map(({ rounds }) => cell(rounds[name]))]);
  return textTable([["", ...all.map(({ label }) => label)], ...rows]);
}

/** Each figure's medians under its key, and under `rounds` the values that they came from. */
export function figuresJson(all: Figure[]): string {
  const medians = ({ rounds }: Figure) =>
    Object.fromEntries(Object.entries(rounds).map(([name, each]) => [name, quantile(each, 0.5)]));
  return JSON.stringify({
    ...Object.fromEntries(all.map((figure) => [figure.key, medians(figure)])),
    rounds: Object.fromEntries(all.map(({ key, rounds }) => [key, rounds])),
  });
}
