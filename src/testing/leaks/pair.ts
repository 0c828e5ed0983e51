import type { Step } from "../../engine/advance.ts";
import { isIn } from "../../engine/events.ts";
import type { Input } from "../../engine/input.ts";
import type { Match } from "../../engine/match.ts";
import type { Position } from "../../engine/position.ts";
import { isRefusal, type Refusal } from "../../engine/refusal.ts";
import type { Viewer } from "../../state/classes.ts";
import { same } from "../../state/plain.ts";
import { type Difference, show, thrown } from "../checks/difference.ts";
import type { Subject } from "../checks/options.ts";
import { nameOf, type Trace } from "../checks/trace.ts";
import { rewritten } from "./fixed-secrets.ts";
import {
  entriesTo,
  leakAt,
  type PairEntry,
  type Point,
  type Positions,
  watching,
} from "./point.ts";
import { jsonDifference, received } from "./received.ts";
import { describeRedraw, isSwap } from "./redraws.ts";
import { RiggedMatch } from "./rigged-match.ts";
import { takesSameItem } from "./sorted-lists.ts";

/** Steering throws away steps that tell its focus the secret. One in this many is still compared. */
const COMPARE_DROPPED_EVERY = 3;

const alarmIn = (match: Match) => match.due.find(({ input }) => input.type === "alarm")?.time;
const callOf = (input: Input) => ("args" in input ? `${input.name} ${show(input.args)}` : "");
const answerOf = (step: Step | Refusal) =>
  isRefusal(step) ? `${step.code}: ${step.message}` : "accepted";

/**
 * A step, or the earlier pick of the same move that differed in the twin. The picks of a move are
 * joined by `keepClock`, and others often see none of them until the last.
 */
function changedPick(last: NonNullable<Point["from"]>): NonNullable<Point["from"]> {
  const { input } = last.entry;
  if (input.type !== "move") return last;
  const clockAt = ({ real }: Point) => real.holders[input.seat]?.turn?.since;
  for (let from: Point["from"] = last; from; from = from.point.from) {
    const pick = from.entry.input;
    if (pick.type !== "move" || pick.seat !== input.seat) break;
    if (clockAt(from.point) !== clockAt(last.point)) break;
    if (from.entry.twinInput) return from;
  }
  return last;
}

/** Steps a match and its twin together, and compares what the blind viewers receive in them. */
export class Pair {
  readonly trace: Trace;
  readonly subject: Subject;
  /** How many steps have been tried. It is the measure of the work done. */
  stepsTried = 0;
  /** How many of those steps revealed different facts to a blind viewer. */
  stepsThatTold = 0;
  private readonly real: RiggedMatch;
  private readonly twin: RiggedMatch;
  /** Many pairs share the recorded steps, so what each viewer received in them is kept. */
  private readonly sent = new WeakMap<Step, Map<Viewer, string>>();

  constructor(trace: Trace, subject: Subject) {
    this.trace = trace;
    this.subject = subject;
    this.real = new RiggedMatch(trace);
    this.twin = new RiggedMatch(trace);
  }

  /** The point at which both matches are in one position. */
  start(position: Position): Point {
    return { real: position, twin: position, blind: this.trace.viewers };
  }

  /** A match that stands at a position, for reading its views and offers. */
  at(position: Position): Match {
    return Object.assign(this.trace.match.fork(), { position });
  }

  /** Plays one side of a step again, so that any variable that the rules set is set again. */
  repeat({ from }: Point, side: keyof Positions): void {
    if (from && side === "real") this.real.step(from.point.real, from.entry);
    else if (from) this.stepTwin(from.point, from.entry);
  }

  /** The point that an entry leads to, or undefined if it cannot be played in both matches. */
  next(point: Point, entry: PairEntry, focus?: Viewer): Point | undefined {
    this.stepsTried++;
    const step = point.real.state.step + 1;
    try {
      return this.isInTime(point, entry) ? this.play(point, entry, focus) : undefined;
    } catch (error) {
      // A fixed secret is changed without the rules' help, perhaps to one that they cannot handle.
      if ([...entriesTo(point), entry].some(({ rewrite }) => rewrite)) return undefined;
      const change = point.change ?? `a secret is changed at step ${step}`;
      const message = `The game threw: ${thrown(error)}, if ${change}`;
      return { ...point, from: { point, entry }, finding: { check: "runs", message, step } };
    }
  }

  /** A server rings an alarm that is due before it takes any other input. */
  private isInTime({ real, twin }: Point, { input, time }: PairEntry): boolean {
    if (!this.trace.game.definition.alarm) return true;
    const now = Math.max(time, real.time);
    const [one, other] = [real, twin].map((each) => (alarmIn(this.at(each)) ?? Infinity) <= now);
    return one === other && (one || input.type !== "alarm");
  }

  private stepReal({ real }: Point, entry: PairEntry): Step | Refusal {
    const frame = this.trace.frames[real.state.step];
    const recorded = frame?.before === real && frame.entry.input === entry.input;
    // The record does not say which move a time-out made, so a time-out is played again.
    if (!recorded || entry.input.type === "timeout") {
      const step = this.real.step(real, entry);
      if (!recorded) return step;
    }
    this.real.match.position = frame.after;
    return frame.step;
  }

  private stepTwin({ real, twin }: Point, entry: PairEntry): Step | Refusal {
    // From the same place in the stream of chance, later draws come out the same in both matches.
    const before = twin.draws === real.draws ? twin : { ...twin, draws: real.draws };
    const { twinInput: input = entry.input, redraw, rewrite } = entry;
    const step = this.twin.step(before, { ...entry, input }, redraw);
    const { match } = this.twin;
    if (rewrite) match.position = rewritten(match.position, rewrite);
    return step;
  }

  private play(point: Point, entry: PairEntry, focus?: Viewer): Point | undefined {
    const { input, twinInput, redraw, rewrite } = entry;
    const steps = [this.stepReal(point, entry), this.stepTwin(point, entry)] as const;
    const [real, twin] = steps;
    const next: Point = {
      real: this.real.match.position,
      twin: this.twin.match.position,
      from: { point, entry },
      blind: point.blind,
      change: point.change ?? this.describe(point, entry),
      swapped: point.swapped,
    };
    const sender = "seat" in input ? input.seat : undefined;
    const isBlind = sender !== undefined && point.blind.includes(sender);
    if (isRefusal(real) || isRefusal(twin)) {
      const [one, other] = steps.map(answerOf);
      if (one === other || !isBlind || twinInput || !("name" in input)) return undefined;
      const found = { path: `answer.${input.name}`, one: show(one), other: show(other) };
      return {
        ...next,
        finding: { ...leakAt(next, sender, found), step: point.real.state.step + 1 },
      };
    }
    if (rewrite && this.twin.match.brokenInvariants().length > 0) return undefined;
    if (input.type === "timeout" && !isBlind && !this.timedOutAlike(input.seat)) return undefined;
    if (redraw && isSwap(redraw)) next.swapped = { real: next.real, twin: next.twin };

    next.blind = point.blind.filter(
      (viewer) =>
        !(twinInput && viewer === sender) &&
        same(this.known(this.real.match, real, viewer), this.known(this.twin.match, twin, viewer)),
    );
    if (next.blind.length < point.blind.length) this.stepsThatTold++;
    // Whoever takes a seat next knows what a spectator knows, and not what its last holder knew.
    const freed = this.trace.viewers.filter(
      (seat) => seat !== null && point.real.holders[seat] && !next.real.holders[seat],
    );
    if (next.blind.includes(null)) next.blind = [...new Set([...next.blind, ...freed])];
    // Without `onEnd` no rules run when a match is given up, so none can `reveal` what its end opens.
    const { onEnd } = this.trace.game.definition;
    if (next.real.state.over && !onEnd && this.givesUp(input)) next.blind = [];
    const isDropped = focus !== undefined && !next.blind.includes(focus);
    return isDropped && this.stepsTried % COMPARE_DROPPED_EVERY
      ? next
      : this.compare(next, real, twin);
  }

  /** Adds to a point the first leak of its step, or takes out the viewers who may see its change. */
  private compare(point: Point, real: Step, twin: Step): Point {
    const kept = this.sent.get(real) ?? new Map<Viewer, string>();
    this.sent.set(real, kept);
    const sent = watching(point).map((viewer) => {
      const one = kept.get(viewer) ?? received(this.real.match, real, viewer);
      kept.set(viewer, one);
      return { viewer, one, other: received(this.twin.match, twin, viewer) };
    });
    const seeing = sent.filter(({ one, other }) => one !== other);
    const [first] = seeing;
    if (!first) return point;
    const viewers = seeing.map(({ viewer }) => viewer);
    if (this.maySee(point, real, viewers)) {
      const blind = point.blind.filter((viewer) => !viewers.includes(viewer));
      return { ...point, blind, seen: true };
    }
    const found = jsonDifference(first.one, first.other) as Difference;
    return { ...point, finding: leakAt(point, first.viewer, found) };
  }

  /** Whether some viewers may see, with no `reveal`, what the last move or step made different. */
  private maySee(point: Point, step: Step, viewers: readonly Viewer[]): boolean {
    const { point: before, entry } = changedPick(point.from as NonNullable<Point["from"]>);
    const { input, twinInput, rewrite } = entry;
    // A filter may show a fixed secret to some seats from the start, but never to spectators.
    if (rewrite) return !viewers.includes(null);
    if (!twinInput || takesSameItem(before, point, input, twinInput)) return false;
    const { phases } = this.trace.game.definition;
    if (input.type === "move" && phases[before.real.state.phase]?.sealed) return false;
    const declared = (each: Input) =>
      "name" in each && this.subject.secretMoves?.includes(each.name);
    if (declared(input) && declared(twinInput)) return false;
    // Any other move is public if everyone sees it, or if the rules tell of it with `reveal`.
    return viewers.length === watching(point).length || step.reveals.length > 0;
  }

  private known(match: Match, step: Step, viewer: Viewer): unknown {
    const facts = step.reveals.filter(({ audience }) => isIn(audience, viewer));
    const revealed = facts.map(({ fact }) => fact);
    return this.subject.knows ? this.subject.knows(match.state, viewer, revealed) : revealed;
  }

  /** A seat that knows the secret may time out into another move, as a player might choose one. */
  private timedOutAlike(seat: number): boolean {
    const { real, twin } = this;
    return same([real.moves, real.match.chosen(seat)], [twin.moves, twin.match.chosen(seat)]);
  }

  private givesUp(input: Input): boolean {
    const resigns = input.type === "act" && input.name === "resign";
    return input.type === "abandon" || (resigns && !this.trace.game.definition.actions?.resign);
  }

  private describe(point: Point, { input, twinInput, redraw, rewrite }: PairEntry) {
    const draw = redraw && this.twin.draws[redraw.nth];
    const seat = "seat" in input ? input.seat : null;
    const change =
      (draw && describeRedraw(draw, redraw)) ??
      (rewrite && `${rewrite.field} becomes ${show(rewrite.value)}`) ??
      (twinInput && `${nameOf(seat)} chooses ${callOf(twinInput)}, not ${callOf(input)}`);
    return change && `${change} at step ${point.real.state.step + 1}`;
  }
}
