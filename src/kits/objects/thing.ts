import { Schema, type } from "@colyseus/schema";
import type { Plain } from "../../state/plain.ts";
import type { Flight } from "./flight.ts";

/** The `holder` of an object that nobody holds. */
export const NOBODY = -1;

class Position extends Schema {
  @type("float32") x = 0;
  @type("float32") y = 0;
  @type("float32") z = 0;
}

class Rotation extends Position {
  @type("float32") w = 1;
}

class Pose extends Schema {
  @type(Position) position = new Position();
  @type(Rotation) quaternion = new Rotation();
}

/**
 * The fields that every object has. A kind of object extends this class with plain fields. All of
 * those are sent to everyone, unless a field's name starts with `_` or it has a `@filter`. A filter
 * hides a field, and never the object.
 *
 * A field's first value tells its type, which may be a string, a number, a boolean, a plain object
 * of those, or a list that is not empty. Anything else needs `@type` or `@codec`, and without one
 * it is an error at start-up that names the field.
 */
export class Thing extends Schema {
  /** Its key in `state.objects`. No other object of the match ever has it. */
  @type("string") id = "";
  /** The name that its class has in the world's `kinds`. */
  @type("string") kind = "";
  /**
   * Where it is, as `{ position: { x, y, z }, quaternion: { x, y, z, w } }`. The rules see where it
   * was picked up or will come to rest. Clients also see it on its way.
   */
  @type(Pose) transform = new Pose();
  /** The seat that holds it, or `NOBODY`. */
  @type("int8") holder = NOBODY;
  /** The id of the station that it sits in, or empty. */
  @type("string") station = "";
  /** Whether it cannot be picked up. */
  @type("boolean") fixed = false;
  /** The step at which it was spawned or last picked up. Draw later ones on top. */
  @type("number") touched = 0;
  /** It is optional, so that a view whose type lacks it still counts as holding objects. */
  _flight?: Flight | null = null;
}

/** An object of any kind, as rules and pages see it. */
export type AnyThing = Plain<Thing>;

/** What the kit keeps in a game's state. */
export interface Objects<T extends AnyThing = AnyThing> {
  objects: Record<string, T>;
  step: number;
  time: number;
  lastObject: number;
}

/** The object with an id that a client sent, if there is one. */
export const thingAt = <T extends AnyThing>(state: Objects<T>, id: string): T | undefined =>
  Object.hasOwn(state.objects, id) ? state.objects[id] : undefined;

/** What a seat holds, if anything. */
export const heldBy = <T extends AnyThing>(state: Objects<T>, seat: number): T | undefined =>
  Object.values(state.objects).find(({ holder }) => holder === seat);

/** What sits in a station, if anything. */
export const occupantOf = <T extends AnyThing>(state: Objects<T>, id: string): T | undefined =>
  Object.values(state.objects).find(({ station }) => station === id);

/** The objects of some kinds, oldest first. */
export function ofKind<T extends AnyThing, Kind extends T["kind"]>(
  state: Objects<T>,
  ...kinds: Kind[]
): Extract<T, { kind: Kind }>[] {
  const found = Object.values(state.objects).filter(({ kind }) => kinds.includes(kind as Kind));
  return found as Extract<T, { kind: Kind }>[];
}
