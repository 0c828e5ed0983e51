import type { Viewer } from "../state/classes.ts";
import { copy, type Fields } from "../state/plain.ts";
import { project, readView } from "../state/view.ts";
import { actionsOf } from "./actions.ts";
import { advance, beginDraft, finishDraft, type Harness, type Step } from "./advance.ts";
import { randomSeed, type Seed, Stream } from "./chance.ts";
import { channelsFor } from "./channels.ts";
import { positionChecksum } from "./checksum.ts";
import { type Coverage, FIRST_WORDING, withoutNewFields } from "./coverage.ts";
import { awaitsCall, deadlineOf } from "./deadlines.ts";
import type { Game, Sight } from "./definition.ts";
import { heldSeats, isPlayedByBot, readingOf, seatOf } from "./draft.ts";
import { type ScheduledInput, scheduledInputs } from "./due.ts";
import { type EventOf, eventsFor, type Result } from "./events.ts";
import type { Input, InputStamp } from "./input.ts";
import type { Move, Offer } from "./offers.ts";
import { runPhases } from "./phases.ts";
import { firstPosition, type NamedSeats, type Position } from "./position.ts";
import type { Refusal } from "./refusal.ts";
import type { MoveOf, Spec, StateOf } from "./spec.ts";
import { elapsed } from "./stops.ts";
import { resolveTerms, type Terms, type TermsOptions, withNewOptions } from "./terms.ts";

/** What a match starts from. This and its inputs are enough to rebuild it. */
export interface Origin<S extends Spec = Spec> {
  seed: Seed;
  terms: Terms<S>;
  version: number;
  coverage?: Coverage;
  named?: NamedSeats | undefined;
  /** In a match that has been migrated: the position that its replay starts from. */
  start?: Position;
}

/** The options of `Match.create`. The seed is random by default. */
export type MatchOptions<S extends Spec = Spec> = TermsOptions<S> &
  Harness & { seed?: Seed; version?: number };

/** A seat's open turn: the moves that it is offered, and when its time runs out. */
export interface Turn {
  id: number;
  offers: Offer[];
  deadline: number | null;
  /** Present if the seat may answer, but need not. */
  optional?: true;
}

/** One match of any game, in memory. It has no I/O or timers: it changes only when called. */
export class Match<S extends Spec = Spec> {
  readonly origin: Origin<S>;
  /** @internal Each input replaces it and none mutates it, so it can be kept as a snapshot. */
  position: Position;
  private readonly stream: Stream;
  private readonly withoutNewFields: (<T>(state: T) => T) | undefined;

  /** Starts at the beginning, or at `position` to resume from a snapshot. */
  constructor(
    readonly game: Game<S>,
    origin: Origin<S>,
    position?: Position,
    private readonly harness: Harness = {},
  ) {
    this.origin = { ...origin, terms: withNewOptions(game.spec, origin.terms) };
    this.position = position ?? firstPosition(game, origin.terms, origin.version);
    if (!position && origin.named) this.position.named = origin.named;
    this.stream = new Stream(origin.seed);
    this.withoutNewFields = withoutNewFields(game, origin.coverage);
  }

  /** A new match with every seat free. Throws an error that names any invalid option. */
  static create<S extends Spec>(game: Game<S>, options: MatchOptions<S> = {}): Match<S> {
    const { seed = randomSeed(), version = game.version, ...rest } = options;
    const { rig, traced, unchecked, ...asked } = rest;
    const origin = { seed, version, terms: resolveTerms(game, asked) };
    return new Match(game, origin, undefined, { rig, traced, unchecked });
  }

  get terms(): Terms<S> {
    return this.origin.terms;
  }

  /** The whole state, secrets and all. Do not change it. */
  get state(): StateOf<S> {
    return this.position.state as StateOf<S>;
  }

  /** When the last input came, in milliseconds since the match was created. */
  get time(): number {
    return elapsed(this.position);
  }

  /** The seats that have a move to make, or may answer one. */
  get waiting(): number[] {
    return heldSeats(this, (holder) => holder.turn !== null);
  }

  /** The result of the last round that ended. */
  get roundResult(): Result | null {
    return this.position.roundResult;
  }

  /** The game's result, or null until it is over. */
  get result(): Result | null {
    return this.position.result;
  }

  /** The inputs that are scheduled if no player acts, soonest first. */
  get due(): ScheduledInput[] {
    return scheduledInputs(this);
  }

  /** The hash of the position that the log stores. It depends on secrets, so never send it. */
  get checksum(): number {
    const { position, origin, withoutNewFields: strip } = this;
    const covered = strip ? { ...position, state: strip(position.state) } : position;
    return positionChecksum(covered, origin.coverage?.wording ?? FIRST_WORDING);
  }

  /** The seat that a user holds, or null. */
  seatOf(user: string): Viewer {
    return seatOf(this, user);
  }

  /** A seat's open turn, or null. Its deadline is in milliseconds of match time. */
  turn(seat: number): Turn | null {
    const { holders, stop, stopped = 0 } = this.position;
    const open = holders[seat]?.turn;
    if (!open) return null;
    const due = stop || awaitsCall(this, seat) ? null : deadlineOf(this, seat);
    const turn = {
      id: open.id,
      offers: open.offers,
      deadline: due === null ? null : due + stopped,
    };
    return open.answerTime === undefined ? turn : { ...turn, optional: true };
  }

  /** The chat channels that a seat may speak in, or with `hear` those that reach it. */
  channels(seat: number, use: "speak" | "hear" = "speak"): string[] {
    return channelsFor(this, seat, use);
  }

  /** A seat's sealed choice, while it waits for the others. */
  chosen(seat: number): Move | null {
    return this.position.holders[seat]?.choice ?? null;
  }

  /** What a seat may do out of turn. */
  actions(seat: number): Offer[] {
    return actionsOf(this, seat);
  }

  /** Whether a bot makes a seat's moves. Throws if the seat is free. */
  isPlayedByBot(seat: number): boolean {
    return isPlayedByBot(this, seat);
  }

  /** @internal What a viewer may see, as it is sent: fields with a codec are encoded. */
  sentView(viewer: Viewer): Fields {
    return project(this.game.spec.shape, this.position.state, viewer);
  }

  /** What a seat may see, or with null what anyone may. */
  view(viewer: Viewer): StateOf<S> {
    return readView(this.game.spec.shape, this.sentView(viewer)) as StateOf<S>;
  }

  /** The events of a step that a viewer may see. */
  events(step: Pick<Step, "events">, viewer: Viewer): EventOf<S>[] {
    return eventsFor(step.events, viewer) as EventOf<S>[];
  }

  /** All that a seat knows, for a bot. It is a copy, with no reference to the match. */
  sight(seat: number): Sight<S> {
    return {
      seat,
      view: this.view(seat),
      offers: copy(this.turn(seat)?.offers ?? []),
      rules: copy(this.terms.rules),
      history: copy(this.events({ events: this.position.history }, seat)),
    };
  }

  /** The names of the game's invariants that do not hold now. */
  brokenInvariants(): string[] {
    const invariants = Object.entries(this.game.definition.invariants ?? {});
    return invariants.filter(([, holds]) => !holds(readingOf(this))).map(([name]) => name);
  }

  /** Applies an input. If it is refused, or if the rules throw, the match stays as it was. */
  apply(input: Input, stamp: Partial<InputStamp> = {}): Step | Refusal {
    const stream = stamp.seed === undefined ? this.stream : new Stream(stamp.seed);
    const draft = beginDraft(this, stream, this.harness);
    const refusal = advance(draft, input, stamp);
    if (refusal) return refusal;
    const step = finishDraft(draft, this.harness);
    this.position = draft.position;
    return step;
  }

  /** Shorthand for `apply` with a `move` input. */
  move(seat: number, { name, args }: MoveOf<S> | Move): Step | Refusal {
    return this.apply({ type: "move", seat, name, args: args as Move["args"] });
  }

  /** An independent copy of the match. It is cheap, because the position is shared, not copied. */
  fork(): Match<S> {
    return Object.assign(Object.create(Match.prototype), this);
  }

  /**
   * Sets up a position for a test or a search: changes the state, then works out the offers of
   * `state.phase` again without running its `enter`. It is not an input, so it cannot be replayed.
   */
  arrange(change: (state: StateOf<S>) => void): Step {
    const draft = beginDraft(this, this.stream, this.harness);
    const { position } = draft;
    change(position.state as StateOf<S>);
    for (const holder of position.holders) {
      if (holder) Object.assign(holder, { turn: null, choice: null });
    }
    position.undo = null;
    if (position.state.phase !== "waiting") position.stage = "asking";
    runPhases(draft);
    const step = finishDraft(draft, this.harness);
    this.position = position;
    return step;
  }
}
