import { Schema, type } from "@colyseus/schema";
import { type Plain, plain } from "../../state/plain.ts";
import type { Catalogue, Entry } from "./catalogue.ts";

/** The duration of an effect that never wears off. */
export const PERMANENT = -1;

/** Something that lasts. The game names the triggers, and says what `fire` is given. */
export type Effect<Trigger extends string, Args extends unknown[]> = Entry & {
  /** How many times it fires, or with no trigger how many ticks it lasts; or `PERMANENT`. */
  duration: number;
  /** Whether one bearer can have several at once. By default true. */
  stacks?: boolean;
} & ({ trigger: Trigger; fire(...args: Args): void } | { trigger?: never; fire?: never });

type AnyEffect = Effect<string, never>;

/** An effect that someone is under. Declare `@type([ActiveEffect]) effects` on what bears it. */
export class ActiveEffect extends Schema {
  @type("string") id = "";
  /** What was left of its duration at the last tick, or `PERMANENT`. */
  @type("number") duration = 0;
  /** How often it has fired since the last tick. */
  @type("number") fired = 0;
}

/** A seat, a piece or anything else that can be under effects. */
export interface Bearer {
  effects: Plain<ActiveEffect>[];
}

/** Whether a bearer is under an effect. */
export const hasEffect = (bearer: Bearer, id: string): boolean =>
  bearer.effects.some((active) => active.id === id);

/** Puts a bearer under an effect, and says so, unless it has it and the effect does not stack. */
export function addEffect(bearer: Bearer, { id, duration, stacks = true }: AnyEffect): boolean {
  if (duration !== PERMANENT && !(Number.isInteger(duration) && duration > 0)) {
    throw new RangeError(`"${id}" needs a whole duration above 0, or PERMANENT, not ${duration}`);
  }
  if (!stacks && hasEffect(bearer, id)) return false;
  bearer.effects.push(plain(ActiveEffect, { id, duration }));
  return true;
}

/** Ends a bearer's oldest effect of one kind, and says whether there was one. */
export function spendEffect(bearer: Bearer, id: string): boolean {
  const position = bearer.effects.findIndex((active) => active.id === id);
  if (position >= 0) bearer.effects.splice(position, 1);
  return position >= 0;
}

/**
 * Fires a bearer's effects that name a trigger, oldest first. One that is added meanwhile waits
 * for the next time, and one that is ended meanwhile does not fire.
 */
export function fireEffects<Trigger extends string, Args extends unknown[]>(
  effects: Catalogue<Effect<Trigger, Args>>,
  bearer: Bearer,
  trigger: NoInfer<Trigger>,
  ...args: NoInfer<Args>
): void {
  for (const active of [...bearer.effects]) {
    const effect = effects.get(active.id);
    const spent = active.fired === active.duration || !bearer.effects.includes(active);
    if (effect.trigger !== trigger || spent) continue;
    active.fired++;
    effect.fire?.(...args);
  }
}

/**
 * Counts durations down, and returns the ids of the effects that wore off. An effect with a trigger
 * loses only as much as it fired, so one of duration n fires n times whenever it was added.
 */
export function tickEffects(effects: Catalogue<AnyEffect>, bearer: Bearer): string[] {
  for (const active of bearer.effects) {
    const used = effects.get(active.id).trigger === undefined ? 1 : active.fired;
    if (active.duration !== PERMANENT) active.duration -= used;
    active.fired = 0;
  }
  const ended = bearer.effects.filter(({ duration }) => duration === 0);
  bearer.effects = bearer.effects.filter(({ duration }) => duration !== 0);
  return ended.map(({ id }) => id);
}
