import { ArraySchema, MapSchema, Metadata, Schema } from "@colyseus/schema";
import { cached } from "./cached.ts";

/** A Schema type as plain data: classes and maps become objects, and an ArraySchema an array. */
export type Plain<T> =
  T extends ArraySchema<infer Item>
    ? Plain<Item>[]
    : T extends MapSchema<infer Item>
      ? Record<string, Plain<Item>>
      : T extends Schema
        ? { [Key in keyof T as DataKey<T, Key>]: Plain<T[Key]> }
        : T;

/** As `Plain`, less the fields of its Schema classes that have some names. */
export type Sent<T, Unsent> =
  T extends ArraySchema<infer Item>
    ? Sent<Item, Unsent>[]
    : T extends MapSchema<infer Item>
      ? Record<string, Sent<Item, Unsent>>
      : T extends Schema
        ? { [Key in keyof T as Exclude<DataKey<T, Key>, Unsent>]: Sent<T[Key], Unsent> }
        : T;

type DataKey<T, Key extends keyof T> = Key extends keyof Schema | symbol
  ? never
  : T[Key] extends (...args: never[]) => unknown
    ? never
    : Key;

/** A plain object whose fields are not known to the compiler. */
export type Fields = Record<string, unknown>;

/** A class that extends Schema. */
export type SchemaClass<T extends Schema = Schema> = new () => T;

/** A deep copy of plain data. */
export function copy<T>(value: T): T {
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) {
    const items = value.slice();
    for (let index = 0; index < items.length; index++) {
      if (typeof items[index] === "object") items[index] = copy(items[index]);
    }
    return items as T;
  }
  const fields = { ...value } as Fields;
  for (const key in fields) {
    if (typeof fields[key] === "object") fields[key] = copy(fields[key]);
  }
  return fields as T;
}

/** Lua has one kind of table, and sends an empty one as `[]`. This reads that as `{}`. */
export const objectIfEmpty = (given: unknown): unknown =>
  Array.isArray(given) && given.length === 0 ? {} : given;

/** Whether two pieces of plain data are equal. A missing field equals an undefined one. */
export function same(left: unknown, right: unknown): boolean {
  if (left === right) return true;
  if (typeof left !== "object" || typeof right !== "object" || !left || !right) return false;
  if (Array.isArray(left) || Array.isArray(right)) {
    return (
      Array.isArray(left) &&
      Array.isArray(right) &&
      left.length === right.length &&
      left.every((item, index) => same(item, right[index]))
    );
  }
  for (const key in left) if (!same((left as Fields)[key], (right as Fields)[key])) return false;
  for (const key in right) {
    if (!Object.hasOwn(left, key) && (right as Fields)[key] !== undefined) return false;
  }
  return true;
}

/** The declared types of a class's fields, by name and in their order on the wire. */
export function declaredFields(Class: SchemaClass): Fields {
  return Metadata.isValidInstance(Class.prototype) ? Metadata.getFields(Class) : {};
}

function toPlain(value: unknown): unknown {
  if (value instanceof ArraySchema || Array.isArray(value)) return Array.from(value, toPlain);
  if (value instanceof MapSchema) {
    return Object.fromEntries(Array.from(value, ([key, item]) => [key, toPlain(item)]));
  }
  if (!(value instanceof Schema)) return value;
  const names = [
    ...Object.keys(declaredFields(value.constructor as SchemaClass)),
    ...Object.keys(value),
  ];
  const entries = names.map((name) => [name, toPlain((value as unknown as Fields)[name])]);
  return Object.fromEntries(entries.filter(([, item]) => item !== undefined));
}

const defaultsOf = cached((Class: SchemaClass) => toPlain(new Class()) as Fields);

/** Makes the plain-data form of a Schema class, from its defaults and the fields that you give. */
export function plain<T extends Schema>(
  Class: SchemaClass<T>,
  fields?: Partial<Plain<T>>,
): Plain<T> {
  return Object.assign(copy(defaultsOf(Class)), fields) as Plain<T>;
}
