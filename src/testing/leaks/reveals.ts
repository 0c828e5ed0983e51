import type { Revealed } from "../../engine/draft.ts";
import { placeOf, show } from "../checks/difference.ts";
import type { RevealCall } from "../checks/report.ts";
import type { Frame, Trace } from "../checks/trace.ts";
import { type Draw, RiggedMatch } from "./rigged-match.ts";

const MAX_EXAMPLES = 3;

/** Identifies the line that called `reveal`. It skips source maps, which are slow. */
function callSite(): string {
  const { prepareStackTrace, stackTraceLimit } = Error;
  Error.prepareStackTrace = (_, calls) => String(calls.at(-1));
  // This function, `RevealList.add`, its caller, `reveal` itself, and the line of the rules.
  Error.stackTraceLimit = 5;
  const { stack = "" } = new Error();
  Object.assign(Error, { prepareStackTrace, stackTraceLimit });
  return stack;
}

function describeAudience({ audience }: Revealed, { after }: Frame): string {
  if (audience === undefined) return "everyone";
  const { length } = [audience].flat();
  if (length < 2) return length === 0 ? "nobody" : "one seat";
  return length < after.holders.length ? "some seats" : "every seat";
}

/** Collects what each `reveal` in the rules tells, and to whom, for an author to review. */
export class RevealList {
  private readonly bySite = new Map<string, RevealCall>();

  /** The calls, in the order of the source. */
  get calls(): RevealCall[] {
    const order = new Intl.Collator("en", { numeric: true });
    return [...this.bySite.values()].sort((one, other) => order.compare(one.place, other.place));
  }

  /** Plays a match's steps again to list their reveals, and gives the draws that each step made. */
  survey(trace: Trace): Map<Frame, Draw[]> {
    const draws = new Map<Frame, Draw[]>();
    let current: Frame;
    const rigged = new RiggedMatch(trace, (revealed) => this.add(revealed, current));
    for (current of trace.frames) {
      const { entry, before, after, step } = current;
      if (after.draws === before.draws && step.reveals.length === 0) continue;
      rigged.step(before, entry);
      if (rigged.draws.length > 0) draws.set(current, rigged.draws);
    }
    return draws;
  }

  private add(revealed: Revealed, frame: Frame): void {
    const site = callSite();
    const call = this.bySite.get(site) ?? { place: placeOf(new Error()), to: [], examples: [] };
    this.bySite.set(site, call);
    const to = describeAudience(revealed, frame);
    if (!call.to.includes(to)) call.to.push(to);
    if (call.examples.length >= MAX_EXAMPLES) return;
    const example = show(revealed.fact);
    if (!call.examples.includes(example)) call.examples.push(example);
  }
}
