import type { Viewer } from "../state/classes.ts";
import { assertPlain } from "../state/fit.ts";
import { copy, type Fields } from "../state/plain.ts";
import type { Spec } from "./spec.ts";

/** The seat or seats that get something. Where it is left out, everyone does, spectators too. */
export type Audience = number | readonly number[];

/** How a round or a game came out. */
export interface Result {
  /** The seats that won. It is empty for a draw. */
  winners: number[];
  /** Each seat's score, in seat order. */
  scores?: number[];
  /** Why it ended. For a game, this becomes `state.ending`. */
  reason?: string;
}

/**
 * The events that the framework sends for every game. A game may declare its own `warned`,
 * `forfeited`, `pauseVoted`, `clocksStopped` or `clocksStarted`, and then ours is not sent.
 */
export interface TableEvents {
  sat: { seat: number; name: string };
  left: { seat: number; name: string };
  timedOut: { seat: number };
  away: { seat: number };
  back: { seat: number };
  resigned: { seat: number };
  undone: { seat: number };
  toppedUp: { seat: number; amount: number };
  /** The user's next deadline is their last: missing it costs them their seat, or sits them out. */
  warned: { seat: number };
  /** The seat is out of the match for absence, or was removed by an operator. */
  forfeited: { seat: number };
  pauseVoted: { seat: number; pause: boolean };
  clocksStopped: Record<never, never>;
  clocksStarted: Record<never, never>;
  roundOver: Result & { round: number };
  gameOver: Result;
}

/** The names of `TableEvents` that a game cannot use for its own. */
export const TABLE_EVENTS = [
  "sat",
  "left",
  "timedOut",
  "away",
  "back",
  "resigned",
  "undone",
  "toppedUp",
  "roundOver",
  "gameOver",
] as const satisfies (keyof TableEvents)[];

type Tagged<Set> = { [Type in keyof Set & string]: { type: Type } & Set[Type] }[keyof Set & string];

/** The framework's events, without those that a game's own have replaced. */
type TableEventOf<Own> = string extends keyof Own
  ? Tagged<TableEvents>
  : Exclude<Tagged<TableEvents>, { type: keyof Own }>;

/** An event of a game or of the framework, as a viewer receives it. */
export type EventOf<S extends Spec> =
  Tagged<S["types"]["events"]> | TableEventOf<S["types"]["events"]>;

/** A field of an event that has an audience of its own. */
export class Only<T> {
  constructor(
    readonly audience: Audience,
    readonly value: T,
  ) {}
}

/**
 * The audience that a call was given, or undefined if it was left out. One that is given but is
 * undefined throws, because `target?.seat` with no target must never come to mean everyone.
 */
export function audienceOf(call: string, given: readonly Audience[]): Audience | undefined {
  const [audience] = given;
  if (given.length === 0) return undefined;
  if (typeof audience === "number" || Array.isArray(audience)) return audience;
  throw new TypeError(
    `${call}() was given ${audience} as its audience. Give a seat, a list of seats, or [] for nobody`,
  );
}

/**
 * Sends one field of an event to some seats only. For everyone else the field is absent, so the
 * spec must declare it as optional.
 */
export function only<T>(audience: Audience, value: T): Only<T> {
  return new Only(audienceOf("only", [audience]) as Audience, value);
}

/** An event's fields as rules give them. Only an optional field can be kept from someone. */
export type EventFields<Declared> = {
  [Name in keyof Declared]: undefined extends Declared[Name]
    ? Declared[Name] | Only<Declared[Name]>
    : Declared[Name];
};

/** An event with its audiences, before it is filtered for anyone. */
export interface Emitted {
  event: Fields;
  audience?: Audience;
  narrowed?: Record<string, Audience>;
}

/** Whether a viewer is in an audience. */
export function isIn(audience: Audience | undefined, viewer: Viewer): boolean {
  if (audience === undefined) return true;
  return typeof audience === "number" ? audience === viewer : audience.includes(viewer as number);
}

/** Copies an event, because the rules may go on to change the objects that its fields refer to. */
export function record(type: string, fields: object, audience?: Audience): Emitted {
  const emitted: Emitted = { event: { type } };
  if (audience !== undefined) emitted.audience = copy(audience);
  for (const [name, given] of Object.entries(fields)) {
    if (name === "type") throw new TypeError(`The event "${type}" cannot have a field "type"`);
    const value = given instanceof Only ? given.value : given;
    if (value === undefined) continue;
    // This also refuses an `only` inside a field's value, where it would hide nothing.
    assertPlain(`event ${type}.${name}`, value);
    emitted.event[name] = copy(value);
    if (given instanceof Only) {
      emitted.narrowed = { ...emitted.narrowed, [name]: copy(given.audience) };
    }
  }
  return emitted;
}

/** The events, and the fields of them, that are for one viewer. */
export function eventsFor(emitted: readonly Emitted[], viewer: Viewer): Fields[] {
  const events: Fields[] = [];
  for (const { event, audience, narrowed } of emitted) {
    if (!isIn(audience, viewer)) continue;
    const visible = ([name]: [string, unknown]) => isIn(narrowed?.[name], viewer);
    events.push(narrowed ? Object.fromEntries(Object.entries(event).filter(visible)) : event);
  }
  return events;
}
