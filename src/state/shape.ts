import { Metadata, Schema } from "@colyseus/schema";
import { annotationsOf, type Codec, owner, type Predicate } from "./decorators.ts";
import { declaredFields, type Fields, plain, type SchemaClass } from "./plain.ts";

const integerIn = (min: number, max: number) => (value: unknown) =>
  Number.isInteger(value) && (value as number) >= min && (value as number) <= max;

/** The primitive Schema types that we send, each with a test of whether a value fits it. */
export const PRIMITIVES = {
  // Half a surrogate pair makes Schema write a wrong length, which garbles the rest of a patch.
  string: (value: unknown) => typeof value === "string" && value.isWellFormed(),
  boolean: (value: unknown) => typeof value === "boolean",
  number: Number.isFinite,
  float32: (value: unknown) => typeof value === "number" && Number.isFinite(Math.fround(value)),
  float64: Number.isFinite,
  int8: integerIn(-(2 ** 7), 2 ** 7 - 1),
  uint8: integerIn(0, 2 ** 8 - 1),
  int16: integerIn(-(2 ** 15), 2 ** 15 - 1),
  uint16: integerIn(0, 2 ** 16 - 1),
  int32: integerIn(-(2 ** 31), 2 ** 31 - 1),
  uint32: integerIn(0, 2 ** 32 - 1),
};

/** The name of a Schema type that holds one value. */
export type Primitive = keyof typeof PRIMITIVES;

/** The type of a field, or of the items of a collection. */
export type FieldType =
  | { kind: "value"; primitive: Primitive; fits(value: unknown): boolean }
  | { kind: "array" | "map"; of: FieldType }
  | Union
  | Shape;

/** The items of a map that holds several classes. An item's `kind` field names its class. */
export interface Union {
  kind: "union";
  shapes: Map<string, Shape>;
}

/** A field that is sent. Its index in `Shape.fields` is its index on the wire. */
export interface Field {
  name: string;
  type: FieldType;
  filter: Predicate | undefined;
  codec: Codec | undefined;
}

/** A Schema class's fields, with their types, filters and codecs. */
export interface Shape {
  kind: "object";
  Class: SchemaClass;
  name: string;
  fields: Field[];
  /** The names of `fields`. Any other field stays on the server. */
  sent: Set<string>;
  /** The names of the fields that have a default, whether or not they are sent. */
  defaults: string[];
}

const unions = new WeakMap<object, Record<string, SchemaClass>>();

/**
 * Lets a map hold several classes: `@type({ map: anyOf({ ... }) })`. Each needs an unfiltered
 * string field `kind` that holds its key in `classes`. They are numbered in sorted key order.
 */
export function anyOf(classes: Record<string, SchemaClass>): SchemaClass {
  class AnyOf extends Schema {}
  unions.set(AnyOf, classes);
  return AnyOf;
}

function unionOf(classes: Record<string, SchemaClass>, where: string): Union {
  const names = Object.keys(classes).sort();
  const members = names.map((name) => {
    const Class = classes[name] as SchemaClass;
    const hidden = annotationsOf(Class.prototype).has("kind");
    if (declaredFields(Class).kind === "string" && !hidden) return [name, shapeOf(Class)] as const;
    throw new TypeError(`${where} holds ${Class.name}, which must send everyone a string "kind"`);
  });
  return { kind: "union", shapes: new Map(members) };
}

/** The shape of an item of a union, by its `kind`. The item must have passed `assertFits`. */
export const shapeFor = ({ shapes }: Union, item: unknown): Shape =>
  shapes.get((item as Fields).kind as string) as Shape;

function typeOf(declared: unknown, where: string, inMap = false): FieldType {
  const classes = unions.get(declared as object);
  if (classes && !inMap) throw new TypeError(`${where} holds several classes, as only a map can`);
  if (classes) return unionOf(classes, where);
  if (typeof declared === "string" && Object.hasOwn(PRIMITIVES, declared)) {
    const primitive = declared as Primitive;
    return { kind: "value", primitive, fits: PRIMITIVES[primitive] };
  }
  if (typeof declared === "function") return shapeOf(declared as SchemaClass);
  const [kind, item] =
    typeof declared === "object" ? (Object.entries(declared ?? {})[0] ?? []) : [];
  if ((kind === "array" || kind === "map") && typeof item !== "object") {
    return { kind, of: typeOf(item, where, kind === "map") };
  }
  throw new TypeError(
    `${where} has the type ${JSON.stringify(declared)}, which cannot be sent. Use a Schema class, ` +
      `one of ${Object.keys(PRIMITIVES).join(", ")}, an array or a map of those, or @codec.`,
  );
}

function allOf(filters: Predicate[]): Predicate | undefined {
  if (filters.length <= 1) return filters[0];
  return (viewer, holder, root) => filters.every((allows) => allows(viewer, holder, root));
}

const shapes = new WeakMap<SchemaClass, Shape>();

/** A Schema class's shape, cached. Throws, naming the field, if one cannot be sent or hidden. */
export function shapeOf(Class: SchemaClass): Shape {
  const known = shapes.get(Class);
  if (known) return known;
  if (!(Class.prototype instanceof Schema)) {
    throw new TypeError(
      `${Class.name} does not extend Schema. Are two copies of @colyseus/schema installed?`,
    );
  }
  const declared = declaredFields(Class);
  const defaults = plain(Class) as Fields;
  const sent = new Set(Object.keys(declared));
  const shape: Shape = {
    kind: "object",
    Class,
    name: Class.name,
    fields: [],
    sent,
    defaults: Object.keys(defaults),
  };
  const annotations = annotationsOf(Class.prototype);
  for (const [name, { filters }] of annotations) {
    if (!sent.has(name)) {
      throw new TypeError(`${Class.name}.${name} has @filter but no @type, so nobody would see it`);
    }
    if (filters.includes(owner as Predicate) && !("seat" in defaults)) {
      throw new TypeError(`${Class.name}.${name} has @filter(owner), but its class has no "seat"`);
    }
  }
  // Cache it before reading the fields, because a class may contain itself.
  shapes.set(Class, shape);
  try {
    const metadata = Metadata.initialize(Class as typeof Schema);
    shape.fields = Object.entries(declared).map(([name, type], index) => {
      const where = `${Class.name}.${name}`;
      if (Metadata.hasViewTagAtIndex(metadata, index)) {
        throw new TypeError(`${where} has @view, which hides nothing here. Use @filter.`);
      }
      const { filters = [], codec } = annotations.get(name) ?? {};
      return { name, type: typeOf(type, where), filter: allOf(filters), codec };
    });
  } catch (error) {
    shapes.delete(Class);
    throw error;
  }
  return shape;
}

/** The classes that some shapes hold in maps of several classes, each with its `kind`. */
export function membersIn(shapes: readonly Shape[]): Map<Shape, string> {
  const held = shapes.flatMap(({ fields }) => fields).map(({ type }) => "of" in type && type.of);
  const members = held.flatMap((of) => (of && of.kind === "union" ? [...of.shapes] : []));
  return new Map(members.map(([kind, shape]) => [shape, kind]));
}

/** A shape and every shape that it can hold, each once, the root first. */
export function shapesIn(root: Shape): Shape[] {
  const found = new Set([root]);
  for (const shape of found) {
    for (const { type } of shape.fields) {
      const held = "of" in type ? type.of : type;
      if (held.kind === "object") found.add(held);
      if (held.kind === "union") for (const member of held.shapes.values()) found.add(member);
    }
  }
  return [...found];
}
