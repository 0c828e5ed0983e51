import type { Viewer } from "../state/classes.ts";
import { copy, type Fields } from "../state/plain.ts";
import { project, readView } from "../state/view.ts";
import { actionsOf } from "./actions.ts";
import { advance, beginDraft, finishDraft, type Harness, type Step } from "./advance.ts";
import { randomSeed, type Seed, Stream } from "./chance.ts";
import { positionChecksum } from "./checksum.ts";
import type { Game, Sight } from "./definition.ts";
import { heldSeats, readingOf } from "./draft.ts";
import { type Due, dueInputs } from "./due.ts";
import { type EventOf, eventsFor, type Result } from "./events.ts";
import type { Input, Moment } from "./input.ts";
import type { Move, Offer } from "./offers.ts";
import { settle } from "./phases.ts";
import { firstPosition, type Position } from "./position.ts";
import type { Refusal } from "./refusal.ts";
import type { MoveOf, Spec, StateOf } from "./spec.ts";
import { type AskedTerms, agreeTerms, type Terms, withNewOptions } from "./terms.ts";
import { deadlineOf, isPlayedByBot } from "./turns.ts";

/** What a match starts from. With its inputs, this is the whole match. */
export interface Origin<S extends Spec = Spec> {
  seed: Seed;
  terms: Terms<S>;
  version: number;
}

/** How to create a match. With no seed, it gets one from the system. */
export type MatchOptions<S extends Spec = Spec> = AskedTerms<S> &
  Harness & { seed?: Seed; version?: number };

/** A seat's open decision. */
export interface Turn {
  id: number;
  offers: Offer[];
  deadline: number | null;
}

/** One playing of a game, with no server, socket or clock. It answers the same for every game. */
export class Match<S extends Spec = Spec> {
  readonly game: Game<S>;
  readonly origin: Origin<S>;
  /** @internal Replaced by each input and never changed, so it can be kept as a snapshot. */
  position: Position;
  private readonly harness: Harness;
  private readonly stream: Stream;

  /** A match at its start, or at a position that it was in before. */
  constructor(game: Game<S>, origin: Origin<S>, position?: Position, harness: Harness = {}) {
    this.game = game;
    this.origin = { ...origin, terms: withNewOptions(game.spec, origin.terms) };
    this.position = position ?? firstPosition(game, origin.terms, origin.version);
    this.harness = harness;
    this.stream = new Stream(origin.seed);
  }

  /** A new match with every seat free. Throws, naming the field, on options that are wrong. */
  static create<S extends Spec>(game: Game<S>, options: MatchOptions<S> = {}): Match<S> {
    const { seed = randomSeed(), version = game.version, ...rest } = options;
    const { rig, traced, unchecked, ...asked } = rest;
    const origin = { seed, version, terms: agreeTerms(game, asked) };
    return new Match(game, origin, undefined, { rig, traced, unchecked });
  }

  get terms(): Terms<S> {
    return this.origin.terms;
  }

  /** The whole state, secrets and all. Do not change it. */
  get state(): StateOf<S> {
    return this.position.state as StateOf<S>;
  }

  /** The seats that owe a move. */
  get waiting(): number[] {
    return heldSeats(this, (holder) => holder.turn !== null);
  }

  /** How the last round that ended came out. */
  get roundResult(): Result | null {
    return this.position.roundResult;
  }

  /** How the game came out, once it is over. */
  get result(): Result | null {
    return this.position.result;
  }

  /** What will happen if nobody does anything, soonest first. */
  get due(): Due[] {
    return dueInputs(this);
  }

  /** A summary of the position, which the log stores with each input. It depends on secrets. */
  get checksum(): number {
    return positionChecksum(this.position);
  }

  /** The seat that a user holds, or null. */
  seatOf(user: string): Viewer {
    const seat = this.position.holders.findIndex((holder) => holder?.user === user);
    return seat < 0 ? null : seat;
  }

  /** A seat's open decision, with its deadline in the match's own time. */
  turn(seat: number): Turn | null {
    const turn = this.position.holders[seat]?.turn;
    return turn ? { id: turn.id, offers: turn.offers, deadline: deadlineOf(this, seat) } : null;
  }

  /** A seat's sealed choice, while it waits for the others. */
  chosen(seat: number): Move | null {
    return this.position.holders[seat]?.choice ?? null;
  }

  /** What a seat may do out of turn. */
  actions(seat: number): Offer[] {
    return actionsOf(this, seat);
  }

  /** Whether a bot makes the moves of a seat that is taken. */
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

  /** The events of a step that are for a viewer. */
  events(step: Pick<Step, "events">, viewer: Viewer): EventOf<S>[] {
    return eventsFor(step.events, viewer) as EventOf<S>[];
  }

  /** All that a seat knows, as a copy that leads back to nothing else. */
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
  apply(input: Input, moment: Partial<Moment> = {}): Step | Refusal {
    const draft = beginDraft(this, this.stream, this.harness);
    const refusal = advance(draft, this.position, input, moment);
    if (refusal) return refusal;
    const step = finishDraft(draft, this.harness);
    this.position = draft.position;
    return step;
  }

  /** Makes a seat's move. */
  move(seat: number, { name, args }: MoveOf<S> | Move): Step | Refusal {
    return this.apply({ type: "move", seat, name, args: args as Move["args"] });
  }

  /** A match that goes on from here by itself. It costs next to nothing. */
  fork(): Match<S> {
    return Object.assign(Object.create(Match.prototype), this);
  }

  /**
   * Sets up a position for a test or a search: changes the state, then asks for moves afresh in
   * `state.phase`, without entering it. No input records this, so the match can no longer replay.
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
    settle(draft);
    const step = finishDraft(draft, this.harness);
    this.position = position;
    return step;
  }
}
