/** A measured value, with its 95% confidence interval. */
export interface Estimate {
  value: number;
  low: number;
  high: number;
}

/** One column of a histogram: how many values lie from `from` to `to`, inclusive. */
export interface Bin {
  from: number;
  to: number;
  count: number;
}

/** The distribution of some whole numbers: summary figures and a histogram. */
export interface Spread {
  mean: number;
  min: number;
  median: number;
  p95: number;
  max: number;
  bins: Bin[];
}

const Z = 1.959964;
const MAX_BINS = 24;

/** Adds numbers up. An empty list gives 0. */
export const sum = (values: readonly number[]): number => values.reduce((a, b) => a + b, 0);

/** A rate, with Wilson's score interval. */
export function rateOf(successes: number, trials: number): Estimate {
  const value = successes / trials;
  const weight = trials + Z * Z;
  const centre = (successes + (Z * Z) / 2) / weight;
  const margin = (Z * Math.sqrt(successes * (1 - value) + (Z * Z) / 4)) / weight;
  return { value, low: value === 0 ? 0 : centre - margin, high: value === 1 ? 1 : centre + margin };
}

/** The 97.5th percentile of Student's t: a table up to 8 degrees of freedom, then a series. */
function tQuantile(freedom: number): number {
  const series =
    Z + (Z ** 3 + Z) / (4 * freedom) + (5 * Z ** 5 + 16 * Z ** 3 + 3 * Z) / (96 * freedom ** 2);
  return [12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306][freedom - 1] ?? series;
}

/** A mean, with Student's t interval. Null for fewer than two values, which give no interval. */
export function meanOf(values: readonly number[]): Estimate | null {
  const { length } = values;
  if (length < 2) return null;
  const value = sum(values) / length;
  const variance = sum(values.map((each) => (each - value) ** 2)) / (length - 1);
  const margin = tQuantile(length - 1) * Math.sqrt(variance / length);
  return { value, low: value - margin, high: value + margin };
}

/** The spread of one or more whole numbers. Percentiles are by nearest rank. */
export function spreadOf(values: readonly number[]): Spread {
  const sorted = values.toSorted((a, b) => a - b);
  const at = (share: number) => sorted[Math.max(0, Math.ceil(share * sorted.length) - 1)] as number;
  const [min, max] = [at(0), at(1)];
  const width = Math.ceil((max - min + 1) / MAX_BINS);
  const bins = Array.from({ length: Math.floor((max - min) / width) + 1 }, (_, index) => {
    const from = min + index * width;
    return { from, to: from + width - 1, count: 0 };
  });
  for (const value of sorted) (bins[Math.floor((value - min) / width)] as Bin).count++;
  return { mean: sum(sorted) / sorted.length, min, median: at(0.5), p95: at(0.95), max, bins };
}
