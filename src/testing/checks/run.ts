import type { Subject } from "./options.ts";
import { play, preview, STYLES } from "./play.ts";
import { kindsOf, type Trace } from "./trace.ts";

/** A run ends after so many matches or steps, and never by the clock, so it is the same anywhere. */
const MAX_PLAIN = { matches: 24, steps: 1200 };
const MAX_STRICT = { matches: 40, steps: 2400 };
/** A strict run then plays this much more unchecked, and checks only matches with a rare step. */
const MAX_PREVIEWS = { matches: 2000, steps: 40_000, kept: 16 };
/** A kind of step is rare until this many of the matches that were checked have had one. */
const MIN_MATCHES_OF_A_KIND = 3;

/** The seed of a run's `nth` match. Runs that start from different seeds play different matches. */
const seedOf = (first: number, nth: number) =>
  nth === 0 ? first : ((first - 1) % 1e9) * 10_000 + nth + 1;

/** A match's steps. They count for more if its state is over 1,000 characters, as they are slower. */
const costOf = ({ frames, match }: Trace) =>
  frames.length * Math.max(1, JSON.stringify(match.state).length / 1000);

/** Plays the matches that a run is to check, one at a time. */
export async function* matchesOf(subject: Subject): AsyncGenerator<Trace> {
  const { seed, strict, effort = 1, minSetups } = subject;
  if (seed !== undefined && !strict) return yield await play(subject, seed);
  const counts = new Map<string, number>();
  const counted = (trace: Trace) => {
    for (const kind of new Set(trace.frames.flatMap(kindsOf))) {
      counts.set(kind, (counts.get(kind) ?? 0) + 1);
    }
    return trace;
  };
  const max = strict ? MAX_STRICT : MAX_PLAIN;
  const min = Math.max(minSetups, STYLES.length) * Math.max(1, effort);
  let nth = 0;
  for (let steps = 0; nth < min || (nth < max.matches * effort && steps < max.steps * effort); ) {
    const trace = await play(subject, seedOf(seed ?? 1, nth++));
    steps += trace.frames.length;
    yield counted(trace);
  }
  if (!strict) return;

  const isRare = (kind: string) => (counts.get(kind) ?? 0) < MIN_MATCHES_OF_A_KIND;
  const last = nth + MAX_PREVIEWS.matches * effort;
  let [steps, kept] = [MAX_PREVIEWS.steps * effort, MAX_PREVIEWS.kept * effort];
  while (nth < last && steps > 0 && kept > 0) {
    const next = seedOf(seed ?? 1, nth++);
    const start = await preview(subject, next);
    steps -= start ? costOf(start) : 0;
    if (!start?.fault && !start?.frames.some((frame) => kindsOf(frame).some(isRare))) continue;
    kept--;
    yield counted(await play(subject, next));
  }
}
