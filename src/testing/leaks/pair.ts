import { isIn } from "../../engine/events.ts";
import type { Input } from "../../engine/input.ts";
import type { Match } from "../../engine/match.ts";
import type { Position } from "../../engine/position.ts";
import { isRefusal } from "../../engine/refusal.ts";
import type { Viewer } from "../../state/classes.ts";
import { same } from "../../state/plain.ts";
import { type Difference, thrown } from "../checks/difference.ts";
import { commandInputs, fills, moveInput } from "../checks/fills.ts";
import type { Subject } from "../checks/options.ts";
import type { Finding, Pairs } from "../checks/report.ts";
import { type Frame, nameOf, type Trace } from "../checks/trace.ts";
import { HORIZON, type Twist } from "./secrets.ts";
import { Spy } from "./spy.ts";
import { probe, type Side, Watcher } from "./watcher.ts";

/** Probes are costly, so a pair makes them only on its first few chances. */
const PROBED_TURNS = 3;
const PROBES = 4;

const choicesIn = ({ holders }: Position) => holders.map((holder) => holder?.choice);
const alike = (one: Position, other: Position) =>
  same(one.state, other.state) && same(choicesIn(one), choicesIn(other));
const alarmIn = (match: Match) => match.due.find(({ input }) => input.type === "alarm")?.time;

/** A match that was played, beside a twin with the same inputs and one secret changed. */
export class Pair {
  /** How many steps the twin has made. */
  steps = 0;
  private readonly trace: Trace;
  private readonly subject: Subject;
  private readonly twist: Twist;
  private readonly real: Spy;
  private readonly twin: Spy;
  /** The viewers who have been told nothing that differs. */
  private readonly blind = new Map<Viewer, Watcher>();
  private stepsKept = 0;
  private someoneKnows = false;
  private cutShort = false;
  private probed = 0;

  constructor(trace: Trace, subject: Subject, twist: Twist) {
    this.trace = trace;
    this.subject = subject;
    this.twist = twist;
    this.real = new Spy(trace);
    this.twin = new Spy(trace);
    for (const viewer of trace.viewers) this.watch(viewer);
  }

  /** What the pair was worth, once it has run. */
  get outcome(): keyof Pairs {
    if (this.stepsKept === 0) return "open";
    if (this.cutShort && this.steps <= 1) return "cutShort";
    return this.someoneKnows ? "useful" : "unseen";
  }

  /** Plays on until everyone may know the secret, it is gone, or the matches part ways. */
  run(): Finding | undefined {
    const { frames } = this.trace;
    const start = frames.findIndex(({ entry }) => entry === this.twist.entry);
    const first = frames[start];
    if (!first) return undefined;
    this.real.match.position = first.before;
    this.twin.match.position = first.before;
    for (const frame of frames.slice(start, start + HORIZON)) {
      try {
        const found = this.follow(frame);
        if (found) return found;
      } catch (error) {
        const message = `The game threw: ${thrown(error)}, if ${this.change}`;
        return { check: "runs", message, step: frame.step.step };
      }
      const gone = alike(frame.after, this.twin.match.position);
      if (this.cutShort || this.blind.size === 0 || gone) break;
    }
    return undefined;
  }

  private get change(): string {
    return `at step ${this.trace.entries.indexOf(this.twist.entry) + 1} ${this.twist.told}`;
  }

  private watch(viewer: Viewer): void {
    this.blind.set(viewer, new Watcher(this.real.match, viewer));
  }

  private tell(viewer: Viewer): void {
    this.someoneKnows = true;
    this.blind.delete(viewer);
  }

  private follow(frame: Frame): Finding | undefined {
    const { entry, before, after, step } = frame;
    const { input } = entry;
    const sender = "seat" in input && this.blind.has(input.seat) ? input.seat : undefined;
    if (sender !== undefined && input.type !== "timeout" && this.steps > 0) {
      const found = probe(this.real.match, this.twin.match, [input]);
      if (found) return this.leak(frame, sender, found);
    }
    const twin = this.stepTwin(frame);
    if (!twin) {
      this.cutShort = true;
      return undefined;
    }
    this.steps++;
    this.real.match.position = after;
    const real = { match: this.real.match, step };
    for (const viewer of this.blind.keys()) {
      if (!same(this.known(real, viewer), this.known(twin, viewer))) this.tell(viewer);
    }
    // Whoever takes a seat next knows what a spectator knows, and not what its last holder knew.
    before.holders.forEach((holder, seat) => {
      if (holder && !after.holders[seat] && this.blind.has(null)) this.watch(seat);
    });
    const present = [...this.blind].filter(([viewer]) => viewer === null || after.holders[viewer]);
    if (present.length > 0 && !alike(after, twin.match.position)) this.stepsKept++;
    for (const [viewer, watcher] of present) {
      const found =
        watcher.compare(real, twin) ?? probe(real.match, twin.match, this.probes(viewer));
      if (found) return this.leak(frame, viewer, found);
    }
    return undefined;
  }

  /** Gives the twin a recorded input, unless it is no longer the same thing to do there. */
  private stepTwin({ entry, before }: Frame): Side | undefined {
    const { real, twin, twist } = this;
    const { input } = entry;
    const from = twin.match.position;
    const twisted = entry === twist.entry;
    const alarms = [alarmIn(real.match), alarmIn(twin.match)];
    const rings = alarms.map((time) => time !== undefined && time <= entry.time);
    if (rings[0] !== rings[1]) return undefined;
    const step =
      twisted && twist.move && input.type === "move"
        ? twin.step(from, { ...entry, input: { ...input, ...twist.move } })
        : twin.step(from, entry, twisted ? twist.redraw : undefined);
    if (isRefusal(step)) return undefined;
    if (twisted && twist.move && "seat" in input) this.tell(input.seat);
    // A seat that knows the secret may time out into another move, as a player might choose one.
    if (input.type === "timeout" && (!this.blind.has(input.seat) || from.draws !== before.draws)) {
      real.step(before, entry);
      const [one, other] = [real, twin].map(({ moves, match }) => [
        moves,
        match.chosen(input.seat),
      ]);
      if (!same(one, other)) return undefined;
    }
    return { match: twin.match, step };
  }

  private known({ match, step }: Side, viewer: Viewer): unknown {
    const facts = step.reveals.filter(({ audience }) => isIn(audience, viewer));
    const revealed = facts.map(({ fact }) => fact);
    return this.subject.knows ? this.subject.knows(match.state, viewer, revealed) : revealed;
  }

  /** Some things that a seat could try next, to see whether the answer gives the secret away. */
  private probes(seat: Viewer): Input[] {
    const { match } = this.real;
    if (seat === null || this.probed >= PROBED_TURNS) return [];
    const { actions } = match.game.spec;
    const own = match.actions(seat).filter(({ name }) => actions.includes(name));
    const offers = match.turn(seat)?.offers ?? [];
    if (offers.length + own.length === 0 && !this.subject.commands) return [];
    this.probed++;
    const chance = this.trace.chance(`probe ${match.state.step}`);
    const tries = (from: typeof offers) =>
      chance.shuffle(from.slice(0, 20).flatMap((offer) => fills(offer, chance))).slice(0, PROBES);
    return [
      ...tries(offers).map((move) => moveInput(match, seat, move)),
      ...tries(own).map((move): Input => ({ type: "act", seat, id: "probe", ...move })),
      ...commandInputs(match, seat, this.subject, chance),
    ];
  }

  private leak({ step }: Frame, viewer: Viewer, { path, one, other }: Difference): Finding {
    const call = viewer === null ? "reveal(fact)" : `reveal(fact, ${viewer})`;
    const hide = path.startsWith("view") ? "hide the field with @filter" : "keep it from them";
    const message =
      `A secret reaches ${nameOf(viewer)}: ${path} is ${one}, but ${other} if ${this.change}. ` +
      `If they may not know it, ${hide}. If they may, call ${call} where they learn it`;
    return { check: "leaks", message, step: step.step, viewer, path };
  }
}
