import type { Chance } from "../../engine/chance.ts";
import type { Input } from "../../engine/input.ts";
import { type Move, type Offer, randomMove } from "../../engine/offers.ts";
import type { Viewer } from "../../state/classes.ts";
import { same } from "../../state/plain.ts";
import { actInput, commandInputs, fills, moveInput } from "../checks/fills.ts";
import type { Pair } from "./pair.ts";
import { holdsSecret, type PairEntry, type Point, watching } from "./point.ts";
import { isOffered } from "./secrets.ts";
import { sameItemMove } from "./sorted-lists.ts";

/** How many other moves are drawn at random when the recorded one will not do. */
const MAX_OTHER_MOVES = 10;
/** How many times, in one step, the twin may be given a move of its own. */
const MAX_REPAIRS = 3;
/** The search gives up after going back this many times without getting any further. */
const MAX_RETRIES = 2;
/** One step in this many is followed by `probe`. The step that changes the secret always is. */
const PROBE_EVERY = 20;

const depthOf = (point: Point) => point.real.state.step;
const moveOf = (input: Input | undefined): Move[] =>
  input?.type === "move" ? [{ name: input.name, args: input.args }] : [];

/** The latest move of this phase that differed in the twin, unless a later one has reversed it. */
function unmatchedMoves(point: Point): Move[] {
  const differing: Move[][] = [];
  let { from } = point;
  for (let left = point.real.holders.length; from && left > 0; from = from.point.from, left--) {
    if (from.point.real.state.phase !== point.real.state.phase) break;
    const { input, twinInput } = from.entry;
    if (twinInput) differing.push([...moveOf(input), ...moveOf(twinInput)]);
  }
  const isReversed = (moves: Move[]) => differing.some((each) => same(each, moves.toReversed()));
  return differing.find((moves) => !isReversed(moves)) ?? [];
}

/** Plays a pair on for as long as it can while one viewer, the focus, stays blind. */
class Steering {
  private readonly pair: Pair;
  private readonly focus: Viewer;
  private readonly chance: Chance;

  constructor(pair: Pair, focus: Viewer, chance: Chance) {
    this.pair = pair;
    this.focus = focus;
    this.chance = chance;
  }

  search(first: Point, maxSteps: number): Point {
    const { pair, chance } = this;
    const maxTried = pair.stepsTried + 2 * maxSteps;
    let [point, furthest, retries] = [first, first, 0];
    while (!point.real.state.over && holdsSecret(point) && pair.stepsTried < maxTried) {
      const probed = point === first || chance.int(PROBE_EVERY) === 0;
      // After going back, the recorded inputs would only lead to the same dead end.
      const next = (probed && this.probe(point)) || this.step(point, point === furthest);
      if (next?.finding) return next;
      if (next) {
        point = next;
        if (depthOf(point) > depthOf(furthest)) [furthest, retries] = [point, 0];
        if (depthOf(point) >= depthOf(first) + maxSteps) break;
      } else {
        if (point === first || ++retries > MAX_RETRIES) break;
        const back = 1 + chance.int(retries * point.real.holders.length * 2);
        for (let left = back; left > 0 && point !== first; left--) {
          point = point.from?.point ?? first;
        }
      }
    }
    return furthest;
  }

  private step(point: Point, followsRecord: boolean): Point | undefined {
    for (const entry of this.entries(point, followsRecord)) {
      const next = this.pair.next(point, entry, this.focus);
      if (next?.finding || next?.blind.includes(this.focus)) return next;
    }
    return undefined;
  }

  /** Tries some of what a blind seat could send now, to see whether the answer gives anything away. */
  private probe(point: Point): Point | undefined {
    const { pair, chance } = this;
    const seats = chance.shuffle(watching(point)).filter((viewer) => viewer !== null);
    const seat = seats.find((each) => point.real.holders[each]?.turn) ?? seats[0];
    if (seat === undefined) return undefined;
    const match = pair.at(point.real);
    const some = (offers: Offer[]) =>
      offers.length > 0 ? chance.shuffle(fills(chance.pick(offers), chance)).slice(0, 2) : [];
    const own = match.actions(seat).filter(({ name }) => match.game.spec.actions.includes(name));
    for (const input of [
      ...some(match.turn(seat)?.offers ?? []).map((move) => moveInput(match, seat, move)),
      ...some(own).map((move) => actInput(seat, move)),
      ...commandInputs(match, seat, pair.subject, chance),
    ]) {
      const next = pair.next(point, { ...this.momentOf(point), input });
      if (next?.finding) return next;
    }
    return undefined;
  }

  private momentOf({ real }: Point) {
    const { frames } = this.pair.trace;
    const connected = (frames[real.state.step] ?? frames.at(-1))?.entry.connected ?? 0;
    return { time: real.time, connected };
  }

  /** What to try next, best first: the recorded input, then other moves, or whatever is due. */
  private *entries(point: Point, followsRecord: boolean): Generator<PairEntry> {
    const { pair, chance } = this;
    const match = pair.at(point.real);
    const recorded = pair.trace.frames[depthOf(point)]?.entry;
    const input = recorded?.input;
    if (recorded && input?.type !== "move" && followsRecord) yield recorded;
    const moment = this.momentOf(point);
    const { waiting } = match;
    if (waiting.length > 0) {
      const asRecorded = followsRecord && input?.type === "move" && waiting.includes(input.seat);
      const seat = asRecorded ? input.seat : chance.pick(waiting);
      yield* this.moves(point, seat, asRecorded ? recorded : undefined);
      return;
    }
    const seat = chance.int(point.real.holders.length);
    const sends = pair.subject.commands && point.real.holders[seat];
    for (const input of sends ? commandInputs(match, seat, pair.subject, chance) : []) {
      yield { ...moment, input };
    }
    const due = match.due.find((each) => each.input.type !== "abandon");
    if (due) yield { ...moment, ...due };
  }

  /** A seat's moves: the same in both matches where that is legal, and otherwise one for each. */
  private *moves(point: Point, seat: number, recorded?: PairEntry): Generator<PairEntry> {
    const { pair, chance } = this;
    const [real = [], twin = []] = [point.real, point.twin].map(({ holders }) =>
      holders[seat]?.turn?.offers.filter(({ name }) => name !== "undo"),
    );
    const inputFor = (move: Move) => moveInput(pair.at(point.real), seat, move);
    const entryFor = (move: Move) => ({ ...this.momentOf(point), input: inputFor(move) });
    const drawn = (offers: Offer[]) =>
      Array.from({ length: offers.length && MAX_OTHER_MOVES }, () => randomMove(offers, chance));
    const coming = () =>
      pair.trace.frames.slice(depthOf(point), depthOf(point) + point.real.holders.length);

    let repairs = MAX_REPAIRS;
    function* withTwin(entry: PairEntry): Generator<PairEntry> {
      const moved = sameItemMove(point, entry.input);
      if (moved) yield { ...entry, twinInput: moved.twinInput };
      const [move] = moveOf(entry.input);
      if (!move || move.name === "undo" || isOffered(twin, move)) return yield entry;
      if (repairs-- <= 0) return;
      // When two seats have swapped cards or roles, each needs a move that the other is to make.
      const others = [...coming().flatMap((frame) => moveOf(frame.entry.input)), ...drawn(twin)];
      const legal = others.filter((each) => isOffered(twin, each));
      const other = legal.find((each) => !isOffered(real, each)) ?? legal[0];
      if (other) yield { ...entry, twinInput: inputFor(other) };
    }

    // If another seat has moved differently in the twin, this one can do the reverse, so that the
    // same moves are made in both matches, but by different seats. A secret ballot hides just that.
    const [made, madeInTwin] = unmatchedMoves(point);
    const reverses = made && madeInTwin && isOffered(real, madeInTwin) && isOffered(twin, made);
    const isWanted = () => !recorded || !same(real, twin) || chance.int(2) === 0;
    if (reverses && seat !== this.focus && isWanted()) {
      yield { ...entryFor(madeInTwin), twinInput: inputFor(made) };
    }
    if (recorded) yield* withTwin(recorded);
    const seen = new Set(moveOf(recorded?.input).map((move) => JSON.stringify(move)));
    for (const move of drawn(real)) {
      if (!seen.has(JSON.stringify(move))) yield* withTwin(entryFor(move));
      seen.add(JSON.stringify(move));
    }
  }
}

/** Gives the first point at which something is wrong, or else the furthest that was reached. */
export function steer(pair: Pair, first: Point, focus: Viewer, maxSteps: number, chance: Chance) {
  return new Steering(pair, focus, chance).search(first, maxSteps);
}
