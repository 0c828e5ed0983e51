import type { Finding } from "./report.ts";
import { type Entry, Trace } from "./trace.ts";

/** The steps that may be replayed in shortening one failure. */
const BUDGET = 6000;

/** A failure's kind: what it says, less the numbers and values that differ from case to case. */
const kindOf = ({ check, path, message }: Finding) =>
  `${check} ${(path ?? message.replace(/\{.*\}/, "")).replace(/\d+/g, "")}`;

/** Leaves out all the inputs that it can while the same kind of thing is still found. */
export function shrink(
  trace: Trace,
  first: Finding,
  find: (trace: Trace) => Finding | undefined,
): { finding: Finding; entries: Entry[] } {
  let best = { finding: first, entries: trace.entries.slice(0, first.step) };
  let spent = 0;
  const attempt = (entries: Entry[]): boolean => {
    spent += entries.length + 20;
    const shorter = Trace.of(trace.game, trace.origin, entries);
    const finding = find(shorter);
    if (!finding || kindOf(finding) !== kindOf(first)) return false;
    best = { finding, entries: shorter.entries.slice(0, finding.step) };
    return true;
  };
  if (!attempt(best.entries)) return best;
  // Sizes go down by one near the end, as a turn of each seat often has to go at once.
  for (let size = best.entries.length - 1; size > 0; size = size > 6 ? size >> 1 : size - 1) {
    const stride = size > 6 ? size : 1;
    for (let end = best.entries.length; end >= size && spent < BUDGET; ) {
      const worked = attempt(best.entries.toSpliced(end - size, size));
      end = Math.min(worked ? end : end - stride, best.entries.length);
    }
  }
  return best;
}
