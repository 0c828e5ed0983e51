// A move that everyone sees at once is taken to be public, unless `secretMoves` names it. That would
// miss a secret move that is shown only now and then, so we count how often each argument is seen.

import { same } from "../../state/plain.ts";
import type { Leak } from "./history.ts";
import { Pair } from "./pair.ts";
import { holdsSecret, type PairEntry, type Point } from "./point.ts";

/** An argument is a secret if it was hidden this often, and this many times as often as seen. */
const MIN_HIDDEN = 24;
const MIN_RATIO = 2.5;

interface Tally {
  hidden: number;
  seen: number;
  /** The first time that it was seen, as a leak. */
  leak?: Leak;
}

const lengthOf = (value: unknown) => (Array.isArray(value) ? value.length : undefined);

/** The one argument that differs in the twin. A list's length is often public, so it must match. */
function changedArgument({ input, twinInput }: PairEntry) {
  if (!("args" in input && twinInput && "args" in twinInput) || input.name !== twinInput.name) {
    return undefined;
  }
  const [one, other] = [input.args, twinInput.args];
  const [key, ...more] = Object.keys(one).filter((each) => !same(one[each], other[each]));
  if (key === undefined || more.length > 0) return undefined;
  return lengthOf(one[key]) === lengthOf(other[key]) ? { move: input.name, key } : undefined;
}

/** The leak that a change would be, if its move were declared a secret. */
function asLeak({ trace, subject }: Pair, from: Point, entry: PairEntry, move: string) {
  const pair = new Pair(trace, { ...subject, secretMoves: [move] });
  const point = pair.next(from, entry);
  return point?.finding && { pair, point, finding: point.finding };
}

/** Finds the arguments of ordinary moves that the rules mostly hide, but sometimes give away. */
export class SecretArguments {
  private readonly tallies = new Map<string, Tally>();

  /** Counts the first step of a pair. */
  count(pair: Pair, point: Point): void {
    const { from, seen } = point;
    const changed = from && changedArgument(from.entry);
    if (!changed) return;
    const name = `${from.point.real.state.phase} ${changed.move} ${changed.key}`;
    const tally = this.tallies.get(name) ?? { hidden: 0, seen: 0 };
    this.tallies.set(name, tally);
    if (seen) {
      tally.seen++;
      tally.leak ??= asLeak(pair, from.point, from.entry, changed.move);
    } else if (holdsSecret(point)) tally.hidden++;
  }

  /** Call it after the last match, because the counts of a single match say too little. */
  leak(): Leak | undefined {
    const isSecret = ({ hidden, seen }: Tally) => hidden >= Math.max(MIN_HIDDEN, MIN_RATIO * seen);
    return [...this.tallies.values()].find((tally) => tally.leak && isSecret(tally))?.leak;
  }
}
