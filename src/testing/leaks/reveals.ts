import type { Revealed } from "../../engine/draft.ts";
import type { Position } from "../../engine/position.ts";
import { isRefusal } from "../../engine/refusal.ts";
import { same } from "../../state/plain.ts";
import { placeOf, show } from "../checks/difference.ts";
import type { Finding, RevealCall } from "../checks/report.ts";
import type { Frame, Trace } from "../checks/trace.ts";
import type { Pair, PairEntry } from "./pair.ts";
import { jsonDifference, received } from "./received.ts";
import { type Draw, RiggedMatch } from "./rigged-match.ts";
import type { Secret } from "./secrets.ts";

const EXAMPLES = 3;
const TRIES = 4;

/** The innermost calls, as V8 has them. This is far quicker than a stack with source maps. */
function rawStack(): string {
  const { prepareStackTrace, stackTraceLimit } = Error;
  Error.prepareStackTrace = (_, calls) => String(calls.at(-1));
  // This function, `RevealList.add`, its caller, `reveal` itself, and the line of the rules.
  Error.stackTraceLimit = 5;
  const { stack = "" } = new Error();
  Object.assign(Error, { prepareStackTrace, stackTraceLimit });
  return stack;
}

function audienceOf({ audience }: Revealed, { entry, after }: Frame): string {
  if (audience === undefined) return "everyone";
  const seats = [audience].flat();
  if (seats.length === 0) return "nobody";
  if (seats.length > 1) return seats.length < after.holders.length ? "some seats" : "every seat";
  const { input } = entry;
  const moved = "seat" in input && input.seat === seats[0];
  return moved ? "the seat that moved" : "one seat";
}

/** Collects what each `reveal` in the rules tells, and to whom, for an author to review. */
export class RevealList {
  private readonly byStack = new Map<string, RevealCall>();

  /** The calls, in the order of the source. */
  get calls(): RevealCall[] {
    const order = new Intl.Collator("en", { numeric: true });
    return [...this.byStack.values()].sort((one, other) => order.compare(one.place, other.place));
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
    const stack = rawStack();
    const call = this.byStack.get(stack) ?? { place: placeOf(new Error()), to: [], examples: [] };
    this.byStack.set(stack, call);
    const to = audienceOf(revealed, frame);
    if (!call.to.includes(to)) call.to.push(to);
    if (call.examples.length >= EXAMPLES) return;
    const example = show(revealed.fact);
    if (!call.examples.includes(example)) call.examples.push(example);
  }
}

/** Whether a change makes a later step of the recorded match reveal something else. */
function changesReveals({ trace }: Pair, { step }: Frame, twin: Position): boolean {
  const match = trace.at(twin);
  for (const later of trace.frames.slice(step.step)) {
    const other = match.apply(later.entry.input, later.entry);
    if (isRefusal(other)) return false;
    if (!same(other.reveals, later.step.reveals)) return true;
  }
  return false;
}

/** Where a spectator sees a change at once, if later reveals depend on what was changed. */
function seenAt(pair: Pair, frame: Frame, entry: PairEntry): string | undefined {
  const twin = pair.next(pair.start(frame.before), entry)?.twin;
  try {
    if (!twin || !changesReveals(pair, frame, twin)) return undefined;
  } catch {
    // The rules may throw on a value that they never give a field themselves.
    return undefined;
  }
  const step = pair.at(frame.before).apply(entry.twinInput ?? entry.input, entry);
  if (isRefusal(step)) return undefined;
  const real = received(pair.at(frame.after), frame.step, null);
  return jsonDifference(real, received(pair.at(twin), step, null))?.path;
}

/** The failure for rules that reveal things although nothing is secret. It looks for the cause. */
export function undeclaredSecret(pair: Pair, suspects: readonly Secret[]): Finding {
  const start = "The rules call reveal, but no secret was found, so nothing was tested.";
  const orNone = "If the game has no secrets, declare noSecrets: true";
  const chance = pair.trace.chance("undeclared");
  for (const { frame, undeclared, change } of suspects) {
    for (let tries = 0; undeclared && tries < TRIES; tries++) {
      const entry = change(chance, null);
      const path = entry && seenAt(pair, frame, entry);
      if (!path) continue;
      const { option, name } = undeclared;
      const message =
        `${start} What they reveal depends on "${name}", which everyone is sent at ${path}. If ` +
        `that is a secret, hide it, and declare ${option}: ["${name}"] in the checks' options. ${orNone}`;
      return { check: "leaks", message, step: 0, viewer: null, path };
    }
  }
  const message =
    `${start} In the checks' options, declare the moves that are secret in secretMoves, or the ` +
    `fields that hold a secret which does not come from chance in fixedSecrets. ${orNone}`;
  return { check: "leaks", message, step: 0 };
}
