import type { Finding } from "./report.ts";

/** A finding, with the entries that it takes to show it. */
export interface Case<Entry> {
  finding: Finding;
  entries: Entry[];
}

/** The steps that may be replayed in shortening one failure. */
const MAX_REPLAYED_STEPS = 6000;

/** A failure's kind: what it says, less the numbers and values that differ from case to case. */
const kindOf = ({ check, path, message }: Finding) =>
  `${check} ${(path ?? message.replace(/\{.*\}/, "")).replace(/\d+/g, "")}`;

/** Whether two findings show the same fault. */
export const isSameKind = (one: Finding, other: Finding) => kindOf(one) === kindOf(other);

/** Leaves out all the entries that it can while `replay` still finds the same kind of thing. */
export async function shrink<Entry>(
  first: Case<Entry>,
  replay: (entries: Entry[]) => Case<Entry> | undefined | Promise<Case<Entry> | undefined>,
): Promise<Case<Entry>> {
  let best = first;
  let spent = 0;
  const attempt = async (entries: Entry[]) => {
    spent += entries.length + 20;
    const found = await replay(entries);
    if (!found || !isSameKind(found.finding, first.finding)) return false;
    best = found;
    return true;
  };
  if (!(await attempt(best.entries))) return best;
  // Sizes go down by one near the end, because a turn of every seat often has to go at once.
  for (let size = best.entries.length - 1; size > 0; size = size > 6 ? size >> 1 : size - 1) {
    const stride = size > 6 ? size : 1;
    for (let end = best.entries.length; end >= size && spent < MAX_REPLAYED_STEPS; ) {
      const worked = await attempt(best.entries.toSpliced(end - size, size));
      end = Math.min(worked ? end : end - stride, best.entries.length);
    }
  }
  return best;
}
