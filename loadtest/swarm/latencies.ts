/** Counts of times, by bucket. Each bucket is 2% wider than the last, so any run takes little room. */
export type Latencies = Map<number, number>;

const LEAST_MS = 0.01;
const GROWTH = 1.02;

/** Counts one time, in milliseconds. */
export function addLatency(latencies: Latencies, ms: number): void {
  const bucket = Math.ceil(Math.log(Math.max(ms, LEAST_MS) / LEAST_MS) / Math.log(GROWTH));
  latencies.set(bucket, (latencies.get(bucket) ?? 0) + 1);
}

/** The time that a share of them do not exceed, up to 2% too high. Null if there are none. */
export function percentile(latencies: Latencies, share: number): number | null {
  const buckets = [...latencies].sort(([one], [other]) => one - other);
  let rank = Math.ceil(share * buckets.reduce((total, [, count]) => total + count, 0));
  for (const [bucket, count] of buckets) {
    rank -= count;
    if (rank <= 0) return LEAST_MS * GROWTH ** bucket;
  }
  return null;
}
