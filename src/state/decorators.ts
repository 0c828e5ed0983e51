import { type } from "@colyseus/schema";
import type { Viewer } from "./classes.ts";
import type { Plain } from "./plain.ts";

/** Decides whether a viewer sees a field, from the object that holds it and the whole state. */
export type Predicate<Holder = unknown, Root = unknown> = (
  viewer: Viewer,
  holder: Holder,
  root: Root,
) => boolean;

/** Encodes a value that Schema has no type for as a string or a number, and decodes it. */
export interface Codec<Value = unknown, Sent extends string | number = string | number> {
  type: Sent extends string ? "string" : "number";
  encode(value: Value): Sent;
  decode(sent: Sent): Value;
}

/** What `@filter` and `@codec` have recorded for one field. */
export interface Annotations {
  filters: Predicate[];
  codec?: Codec;
}

const annotationsByPrototype = new WeakMap<object, Map<string, Annotations>>();

function annotationsAt(prototype: object | undefined, field: unknown): Annotations {
  if (prototype === undefined || typeof field !== "string") {
    throw new TypeError('State classes need "experimentalDecorators": true in tsconfig.json');
  }
  const fields = annotationsByPrototype.get(prototype) ?? new Map<string, Annotations>();
  const annotations = fields.get(field) ?? { filters: [] };
  annotationsByPrototype.set(prototype, fields.set(field, annotations));
  return annotations;
}

/** The annotations of a class's fields. A subclass's filters add to the inherited ones. */
export function annotationsOf(prototype: object | null): Map<string, Annotations> {
  if (prototype === null) return new Map();
  const all = annotationsOf(Object.getPrototypeOf(prototype));
  for (const [field, own] of annotationsByPrototype.get(prototype) ?? []) {
    const inherited = all.get(field);
    all.set(field, {
      filters: [...(inherited?.filters ?? []), ...own.filters],
      codec: own.codec ?? inherited?.codec,
    });
  }
  return all;
}

/**
 * Shows a field only to the viewers for whom `predicate(viewer, holder, state)` is true. `viewer`
 * is a seat's number, or null for a spectator, and `holder` is the object that has the field. The
 * predicate is asked again after every input, so it can open a secret later in the game.
 *
 * For other viewers an array or a map is empty, and any other field is absent.
 */
export function filter<Holder, Root = unknown>(predicate: Predicate<Plain<Holder>, Root>) {
  return (prototype: Holder, field: string): void => {
    annotationsAt(prototype as object, field).filters.push(predicate as Predicate);
  };
}

/**
 * A predicate for `@filter`. It shows a field only to the seat that its object's `seat` field
 * names.
 */
export function owner(viewer: Viewer, holder: { seat: number }): boolean {
  return viewer === holder.seat;
}

/**
 * A predicate for `@filter` that shares a secret with a team. A seat sees the field if its `team`
 * is that of the object that holds the field. An empty `team` is no team, and then only the
 * holder's own seat sees the field.
 */
export function team(
  viewer: Viewer,
  holder: { team: string; seat?: number },
  state: { seats: ArrayLike<{ team: string }> },
): boolean {
  if (viewer === null) return false;
  return (
    viewer === holder.seat || (holder.team !== "" && state.seats[viewer]?.team === holder.team)
  );
}

/** The seats of a team, as an audience for `emit`, `reveal` or a chat channel. */
export const seatsOfTeam = (players: readonly { seat: number; team: string }[], name: string) =>
  players.filter((player) => name !== "" && player.team === name).map(({ seat }) => seat);

/**
 * Sends a field through a codec. Use it in place of `@type` for plain data that Schema has no type
 * for, such as a list of lists: `@codec(json)`.
 */
export function codec<Value, Sent extends string | number>(how: Codec<Value, Sent>) {
  return (prototype: object, field: string): void => {
    annotationsAt(prototype, field).codec = how as unknown as Codec;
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
