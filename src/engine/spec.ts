import type { ArraySchema } from "@colyseus/schema";
import { z } from "zod";
import { GameState, Seat } from "../state/classes.ts";
import type { Plain, SchemaClass, Sent } from "../state/plain.ts";
import { declaredFields } from "../state/plain.ts";
import { serverOnlyProblem } from "../state/server-only.ts";
import { type Shape, shapeOf } from "../state/shape.ts";
import { TABLE_EVENTS } from "./events.ts";

type AnyState = GameState & { seats: ArraySchema<Seat> };
type Named = Record<string, object>;
type None = Record<never, never>;

/** The types that a spec carries. They exist for the compiler only. */
export interface Types {
  state: Plain<AnyState>;
  phase: string;
  moves: Named;
  actions: Named;
  events: Named;
  rules: object;
}

/** The types that `spec` infers. It has a name so that errors show the state's class, not its fields. */
export interface SpecTypes<State, Phase, Moves, Actions, Events, Rules, Unsent = never> {
  state: Extract<Plain<State>, Types["state"]>;
  /** The state as it is sent. Types that are written by hand may lack it. */
  view?: Extract<[Unsent] extends [never] ? Plain<State> : Sent<State, Unsent>, Types["state"]>;
  phase: Phase;
  moves: Moves;
  actions: Actions;
  events: Events;
  rules: Rules;
}

/**
 * When people may take a seat and give it up.
 *
 * - `before-start`: play begins when every seat is taken, and the seats then stay fixed.
 * - `between-rounds`: a table where people come and go. A newcomer plays from the next round.
 * - `any-time`: people join and leave in the middle of play.
 */
export type Joining = "before-start" | "between-rounds" | "any-time";

/** A game's names and types: all that a client needs to know of it. */
export interface Spec<T extends Types = Types> {
  readonly id: string;
  readonly name: string;
  readonly description: string;
  readonly meanings: Readonly<Record<string, string>>;
  readonly seats: { min: number; max: number; default: number };
  readonly joining: Joining;
  readonly turnBased: boolean;
  readonly phases: readonly T["phase"][];
  readonly moves: readonly string[];
  readonly actions: readonly string[];
  readonly events: readonly string[];
  readonly rules: z.ZodObject;
  readonly state: SchemaClass<AnyState>;
  readonly seat: SchemaClass<Seat>;
  /** @internal */
  readonly shape: Shape;
  readonly types: T;
}

/** A game's state as its rules see it: its Schema class as plain data. */
export type StateOf<S extends Spec> = Omit<S["types"]["state"], "phase"> & {
  phase: PhaseOf<S> | "waiting";
};
/** A game's state as a client or a bot gets it: without the fields that its spec lists as `serverOnly`. */
export type ViewOf<S extends Spec> = Omit<Shown<S["types"]>, "phase"> & {
  phase: PhaseOf<S> | "waiting";
};
type Shown<T extends Types> = T extends unknown
  ? Required<T> extends { view: infer View extends Types["state"] }
    ? View
    : T["state"]
  : never;
/** One seat of a game's state. */
export type PlayerOf<S extends Spec> = S["types"]["state"]["seats"][number];
/** The name of one of a game's phases. */
export type PhaseOf<S extends Spec> = S["types"]["phase"];
/** A game's rule options, with their defaults filled in. */
export type RulesOf<S extends Spec> = S["types"]["rules"];
/** One of a set of named things, with its arguments. */
export type Call<Set> = {
  [Name in keyof Set & string]: { name: Name; args: Set[Name] };
}[keyof Set & string];
/** One of a game's moves, filled in. */
export type MoveOf<S extends Spec> = Call<S["types"]["moves"]>;
/** A move as a bot or a time-out gives it: one with no arguments needs no `args`. */
export type Chosen<S extends Spec> =
  MoveOf<S> | { name: Bare<S["types"]["moves"]>; args?: undefined };
type Bare<Set> = {
  [Name in keyof Set & string]: string extends Name
    ? never
    : keyof Set[Name] extends never
      ? Name
      : never;
}[keyof Set & string];

/** Declares the type of a move's, an action's or an event's fields. With none, write `{}`. */
export function args<Fields extends object>(): Fields {
  return {} as Fields;
}

/** What you give to `spec`. */
export interface Declaration<
  State extends AnyState,
  Phase,
  Moves,
  Actions,
  Events,
  Rules,
  Unsent = never,
> {
  /** The room's name, and part of its addresses: lower-case letters, digits and dashes. */
  id: string;
  /** What people call it. By default, the id. */
  name?: string;
  /** The rules in words, for a program or a person who has never seen the game. */
  description?: string;
  /** A sentence for each move and action, which says what it does and what its arguments are. */
  meanings?: { [Name in keyof NoInfer<Moves & Actions>]?: string };
  /**
   * The state's class. It extends `GameState` and has a list `seats` of `Seat` or a subclass.
   *
   * A field with `@type` or `@codec` is sent to everyone, unless it also has a `@filter`. A field
   * with neither is sent to nobody, which suits a deck. It must still be plain data.
   */
  state: SchemaClass<State>;
  /**
   * The names of all the fields, in any of the state's classes, that have no `@type`. The compiler
   * cannot see decorators, so this keeps them out of a client's types. A wrong list throws.
   */
  serverOnly?: readonly Unsent[];
  /**
   * How many seats a match has, from 1 to 30. With a range, the match's creator chooses. The
   * range's `default` is otherwise `min` where seats are fixed, and `max` where people come and go.
   */
  seats: number | { min: number; max: number; default?: number };
  /** When people may take a seat and give it up. The default is `before-start`. */
  joining?: Joining;
  /** False for a game that runs on commands and an alarm, and not on offers. */
  turnBased?: boolean;
  /** The names of the phases. Each round begins in the first. The name `waiting` is reserved. */
  phases: readonly Phase[];
  /** The moves by name, each with `args<{ ... }>()`, or with `{}` if it has no arguments. */
  moves?: Moves;
  /**
   * What a seat may do out of turn, beside the built-in actions. They are declared as moves are.
   */
  actions?: Actions;
  /** The events that the rules can `emit`. They are declared as moves are. */
  events?: Events;
  /**
   * The rule options that a match can be created with, as a zod object. Give each option a default.
   * The lobby's form is made from this, and shows each option's `.describe()`.
   */
  rules?: Rules;
}

/** Seats are stored as bits of one 32-bit number. */
const MAX_SEATS = 30;

/** Declares a game's names and types, which its rules and its clients then share. */
export function spec<
  State extends AnyState,
  const Phase extends string,
  Moves extends Named = None,
  Actions extends Named = None,
  Events extends Named = None,
  Rules extends z.ZodObject = z.ZodObject<None>,
  const Unsent extends string = never,
>(
  declared: Declaration<State, Phase, Moves, Actions, Events, Rules, Unsent>,
): Spec<SpecTypes<State, Phase, Moves, Actions, Events, z.output<Rules>, Unsent>> {
  const { id, state, phases, joining = "before-start" } = declared;
  const fail = (problem: string): never => {
    throw new TypeError(`The game "${id}" ${problem}`);
  };
  if (!/^[a-z][a-z0-9-]*$/.test(id)) fail("needs an id of lower-case letters, digits and dashes");
  if (!(state.prototype instanceof GameState)) fail("needs a state class that extends GameState");
  const seat = (declaredFields(state).seats as { array?: SchemaClass<Seat> } | undefined)?.array;
  if (seat !== Seat && !(seat?.prototype instanceof Seat)) {
    fail("needs a field `@type([YourSeat]) seats`, whose class is or extends Seat");
  }
  const range =
    typeof declared.seats === "number"
      ? { min: declared.seats, max: declared.seats }
      : declared.seats;
  const seats = { default: joining === "before-start" ? range.min : range.max, ...range };
  const ordered = [1, seats.min, seats.default, seats.max, MAX_SEATS];
  if (!ordered.every((count, at) => Number.isInteger(count) && count >= (ordered[at - 1] ?? 0))) {
    fail(`needs 1 <= seats.min <= seats.default <= seats.max <= ${MAX_SEATS}`);
  }
  if (phases.length === 0) fail("needs at least one phase");
  if (phases.includes("waiting" as Phase)) fail('cannot have a phase "waiting": that one is ours');
  const events = Object.keys(declared.events ?? {});
  const taken = events.find((name) => (TABLE_EVENTS as readonly string[]).includes(name));
  if (taken) fail(`cannot have an event "${taken}": that one is ours`);
  const shape = shapeOf(state);
  const mislisted = declared.serverOnly && serverOnlyProblem(shape, declared.serverOnly);
  if (mislisted) fail(mislisted);

  return {
    id,
    name: declared.name ?? id,
    description: declared.description ?? "",
    meanings: (declared.meanings ?? {}) as Spec["meanings"],
    seats,
    joining,
    turnBased: declared.turnBased ?? true,
    phases,
    moves: Object.keys(declared.moves ?? {}),
    actions: Object.keys(declared.actions ?? {}),
    events,
    rules: (declared.rules ?? z.object({})).strict(),
    state,
    seat: seat as SchemaClass<Seat>,
    shape,
    types: undefined as never,
  };
}
