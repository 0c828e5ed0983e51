import type { Subject } from "./options.ts";
import { play, preview, STYLES } from "./play.ts";
import { kindsOf, type Trace } from "./trace.ts";

/** A run ends after so many matches or steps, and never by the clock, so it is the same anywhere. */
const PLAIN = { matches: 24, steps: 1200 };
const STRICT = { matches: 60, steps: 3000 };
/** A strict run then previews this much more, which is quick because nothing is checked. */
const PREVIEWS = { matches: 2000, steps: 60_000, kept: 20 };
/** A kind of step is rare until this many of the matches that were checked have had one. */
const ENOUGH = 3;

/** The seed of a run's `nth` match. Runs that start from different seeds play different matches. */
const seedOf = (first: number, nth: number) =>
  nth === 0 ? first : ((first - 1) % 1e9) * 10_000 + nth + 1;

/** Plays the matches that a run is to check, one at a time. */
export async function* matchesOf(subject: Subject): AsyncGenerator<Trace> {
  const { seed, strict, effort = 1, leastSetups } = subject;
  if (seed !== undefined && !strict) return yield await play(subject, seed);
  const counts = new Map<string, number>();
  const counted = (trace: Trace) => {
    for (const kind of new Set(trace.frames.flatMap(kindsOf))) {
      counts.set(kind, (counts.get(kind) ?? 0) + 1);
    }
    return trace;
  };
  const most = strict ? STRICT : PLAIN;
  const least = Math.max(leastSetups, STYLES.length) * Math.max(1, effort);
  let nth = 0;
  for (
    let steps = 0;
    nth < least || (nth < most.matches * effort && steps < most.steps * effort);
  ) {
    const trace = await play(subject, seedOf(seed ?? 1, nth++));
    steps += trace.frames.length;
    yield counted(trace);
  }
  if (!strict) return;

  const isRare = (kind: string) => (counts.get(kind) ?? 0) < ENOUGH;
  const last = nth + PREVIEWS.matches * effort;
  let [steps, kept] = [PREVIEWS.steps * effort, PREVIEWS.kept * effort];
  while (nth < last && steps > 0 && kept > 0) {
    const next = seedOf(seed ?? 1, nth++);
    const start = await preview(subject, next);
    steps -= start?.frames.length ?? 0;
    if (!start?.fault && !start?.frames.some((frame) => kindsOf(frame).some(isRare))) continue;
    kept--;
    yield counted(await play(subject, next));
  }
}
