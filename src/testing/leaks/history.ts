import type { Finding } from "../checks/report.ts";
import { type Case, isSameKind, shrink } from "../checks/shrink.ts";
import { compareHook, type Hook } from "./hooks.ts";
import type { Pair } from "./pair.ts";
import { entriesTo, type PairEntry, type Point, pathTo } from "./point.ts";
import { swapsIn } from "./redraws.ts";

/** A leak, with the point of a pair at which it shows, and the hook that it came through, if any. */
export interface Leak {
  pair: Pair;
  point: Point;
  finding: Finding;
  hook?: Hook;
}

/** Plays a pair from the start, leaving out the entries that cannot be played in both matches. */
async function replay({ pair, hook, finding: { viewer = null } }: Leak, entries: PairEntry[]) {
  let point = pair.start(pair.trace.at().position);
  for (const entry of entries) if (!point.finding) point = pair.next(point, entry) ?? point;
  const asks = hook && point.change && point.blind.includes(viewer);
  const finding = point.finding ?? (asks && (await compareHook(hook, pair, point, viewer)));
  return typeof finding === "object" ? { finding, entries: entriesTo(point) } : undefined;
}

/** The same case with one swap in place of a whole new order, if one swap shows the leak too. */
async function withOneSwap(leak: Leak, found: Case<PairEntry>): Promise<Case<PairEntry>> {
  const at = found.entries.findIndex(({ redraw }) => redraw);
  const entry = found.entries[at];
  for (const redraw of entry?.redraw ? swapsIn(entry.redraw) : []) {
    const simpler = await replay(leak, found.entries.with(at, { ...(entry as PairEntry), redraw }));
    if (simpler && isSameKind(simpler.finding, found.finding)) return simpler;
  }
  return found;
}

/** The shortest history of both matches that was found to show a leak. */
export async function shortestHistory(leak: Leak): Promise<Case<PairEntry>> {
  const { pair, point, finding } = leak;
  const shared = pathTo(point)[0]?.from?.point.real.state.step;
  const entries = [...pair.trace.entries.slice(0, shared), ...entriesTo(point)];
  return withOneSwap(leak, await shrink({ finding, entries }, (fewer) => replay(leak, fewer)));
}
