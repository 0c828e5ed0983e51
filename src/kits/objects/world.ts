import { MapSchema, type } from "@colyseus/schema";
import { GameState } from "../../state/classes.ts";
import { copy, type Plain, plain, type SchemaClass } from "../../state/plain.ts";
import { anyOf, shapeOf } from "../../state/shape.ts";
import { replicated } from "./convention.ts";
import { transformOf, type Vector, within } from "./geometry.ts";
import { type AnyThing, type Objects, Thing } from "./thing.ts";

/** Classes of objects, by the name that clients and rules know each by. */
export type Kinds = Record<string, SchemaClass<Thing>>;

type Instance<K extends Kinds> = {
  [Name in keyof K & string]: InstanceType<K[Name]> & { kind: Name };
}[keyof K & string];

/** The room that objects move in. Its units are the game's own. */
export interface Space {
  /** Each coordinate runs from 0 to this, and `z` is up. */
  size: Vector;
  /**
   * The fastest that anything may be carried or thrown, in units a second. The default is three
   * times the world's longer side.
   */
  maxSpeed: number;
  /** The speed that a thrown object loses each second. The default is the value of `maxSpeed`. */
  friction: number;
}

/** A game's kinds of objects, and the space that they are in. */
export interface World<K extends Kinds = Kinds> extends Space {
  /**
   * The class that the game's state extends. Its `objects` holds every object by id. Its `time` is
   * the match's time when the state was sent, in milliseconds, for drawing timers.
   */
  State: new () => GameState & {
    objects: MapSchema<Instance<K>>;
    time: number;
    lastObject: number;
  };
  /** Adds an object, at the nearest place within bounds, and returns it. */
  spawn<Name extends keyof K & string>(
    state: Objects,
    kind: Name,
    at: { x: number; y: number; z?: number },
    fields?: Partial<Plain<InstanceType<K[Name]>>>,
  ): Plain<InstanceType<K[Name]> & { kind: Name }>;
  /** Removes an object, whether or not it is held. */
  despawn(state: Objects, thing: { id: string }): void;
  /** The path of a field that an object has and its kind does not, which no client would get. */
  strayField(thing: AnyThing): string | undefined;
}

/**
 * Declares a game's kinds of objects and the space that they move in. Kinds are numbered in the
 * order of their names, whatever order they are given in. It throws on a field whose type cannot be
 * told or sent, and names that field.
 */
export function objectWorld<K extends Kinds>(
  declared: { kinds: K; size: Vector } & Partial<Space>,
): World<K> {
  const { kinds, size } = declared;
  const { maxSpeed = 3 * Math.max(size.x, size.y), friction = maxSpeed } = declared;
  if (![size.x, size.y, size.z + 1, maxSpeed, friction].every((n) => Number.isFinite(n) && n > 0)) {
    throw new RangeError("A world needs a size, a maxSpeed and a friction above 0");
  }
  const classes = new Map(
    Object.entries(kinds).map(([name, Kind]) => {
      if (Kind === Thing || Kind.prototype instanceof Thing) return [name, replicated(Kind)];
      throw new TypeError(`The kind "${name}" does not extend Thing`);
    }),
  );
  for (const Class of classes.values()) shapeOf(Class);
  const classOf = (kind: string) => {
    const Class = classes.get(kind);
    if (!Class) throw new TypeError(`There is no kind "${kind}" in this world`);
    return Class;
  };

  class State extends GameState {
    @type({ map: anyOf(Object.fromEntries(classes)) }) objects = new MapSchema<Instance<K>>();
    /** The match's time, in milliseconds, when this state was sent. It does not tick. */
    @type("number") time = 0;
    lastObject = 0;
  }

  return {
    size,
    maxSpeed,
    friction,
    State,
    spawn(state, kind, at, fields) {
      const id = String(++state.lastObject);
      const transform = transformOf(within(size, { z: 0, ...at }));
      const given = { transform, touched: state.step, ...copy(fields), id, kind };
      const thing = plain(classOf(kind), given) as AnyThing;
      state.objects[id] = thing;
      return thing as never;
    },
    despawn(state, { id }) {
      delete state.objects[id];
      for (const other of Object.values(state.objects)) {
        if (other.station === id) other.station = "";
      }
    },
    strayField(thing) {
      const { name, sent } = shapeOf(classOf(thing.kind));
      const stray = Object.keys(thing).find((key) => !sent.has(key) && !key.startsWith("_"));
      return stray && `${name}.${stray}`;
    },
  };
}
