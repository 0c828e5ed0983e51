import { type } from "@colyseus/schema";
import type { Viewer } from "./classes.ts";
import type { Plain } from "./plain.ts";

/** Decides whether a viewer sees a field, from the object that holds it and the whole state. */
export type Predicate<Holder = unknown, Root = unknown> = (
  viewer: Viewer,
  holder: Holder,
  root: Root,
) => boolean;

/** Turns plain data of a type that Schema lacks into one that it has, and back. */
export interface Codec<Value = unknown, Sent extends string | number = string | number> {
  type: Sent extends string ? "string" : "number";
  encode(value: Value): Sent;
  decode(sent: Sent): Value;
}

/** What our decorators say of one field. */
export interface Marks {
  filters: Predicate[];
  codec?: Codec;
}

const marksByPrototype = new WeakMap<object, Map<string, Marks>>();

function marksAt(prototype: object | undefined, field: unknown): Marks {
  if (prototype === undefined || typeof field !== "string") {
    throw new TypeError('State classes need "experimentalDecorators": true in tsconfig.json');
  }
  const fields = marksByPrototype.get(prototype) ?? new Map<string, Marks>();
  const marks = fields.get(field) ?? { filters: [] };
  marksByPrototype.set(prototype, fields.set(field, marks));
  return marks;
}

/** The marks on a class's fields, inherited ones included. A subclass can only hide more. */
export function marksOf(prototype: object | null): Map<string, Marks> {
  if (prototype === null) return new Map();
  const all = marksOf(Object.getPrototypeOf(prototype));
  for (const [field, own] of marksByPrototype.get(prototype) ?? []) {
    const inherited = all.get(field);
    all.set(field, {
      filters: [...(inherited?.filters ?? []), ...own.filters],
      codec: own.codec ?? inherited?.codec,
    });
  }
  return all;
}

/**
 * Shows a field only to viewers for whom the predicate holds. It is asked again after every input.
 * To the others a hidden array or map is empty, and any other hidden field is absent.
 */
export function filter<Holder, Root = unknown>(predicate: Predicate<Plain<Holder>, Root>) {
  return (prototype: Holder, field: string): void => {
    marksAt(prototype as object, field).filters.push(predicate as Predicate);
  };
}

/** The common filter: only the seat named by the holder's `seat` field sees the field. */
export function owner(viewer: Viewer, holder: { seat: number }): boolean {
  return viewer === holder.seat;
}

/** Sends a field through a codec. Use it in place of `@type`. */
export function codec<Value, Sent extends string | number>(how: Codec<Value, Sent>) {
  return (prototype: object, field: string): void => {
    marksAt(prototype, field).codec = how as unknown as Codec;
    // `manual` leaves out Schema's setter, which would refuse the field's unencoded default.
    type(how.type, { manual: true })(prototype, field);
  };
}

/** A codec for any plain data. The whole value is sent again whenever any of it changes. */
export const json: Codec<unknown, string> = {
  type: "string",
  encode: (value) => JSON.stringify(value),
  decode: (sent) => JSON.parse(sent),
};
