import type { Finding } from "../checks/report.ts";
import { type Case, shrink } from "../checks/shrink.ts";
import { compareHook, type Hook } from "./hooks.ts";
import { type Pair, type PairEntry, type Point, pathTo } from "./pair.ts";

/** A leak, with the point of a pair at which it shows, and the hook that it came through, if any. */
export interface Leak {
  pair: Pair;
  point: Point;
  finding: Finding;
  hook?: Hook;
}

const entriesTo = (point: Point) => pathTo(point).flatMap(({ from }) => (from ? [from.entry] : []));

/** Plays a pair from the start, leaving out the entries that cannot be played in both matches. */
async function replay({ pair, hook, finding: { viewer = null } }: Leak, entries: PairEntry[]) {
  let point = pair.start(pair.trace.at().position);
  for (const entry of entries) if (!point.finding) point = pair.next(point, entry) ?? point;
  const asks = hook && point.change && point.blind.includes(viewer);
  const finding = point.finding ?? (asks && (await compareHook(hook, pair, point, viewer)));
  return typeof finding === "object" ? { finding, entries: entriesTo(point) } : undefined;
}

/** The shortest history of both matches that was found to show a leak. */
export function shortestHistory(leak: Leak): Promise<Case<PairEntry>> {
  const { pair, point, finding } = leak;
  const shared = pathTo(point)[0]?.from?.point.real.state.step;
  const entries = [...pair.trace.entries.slice(0, shared), ...entriesTo(point)];
  return shrink({ finding, entries }, (fewer) => replay(leak, fewer));
}
