import type { Viewer } from "facedown";
import type { ClassOutline, FieldOutline } from "facedown/client";
import type { Frame } from "../page.ts";
import { namesOf } from "../pieces/words.ts";
import { textOf } from "./words.ts";

/** An object of a view. */
export type Fields = Record<string, unknown>;

/** What can be said of who sees a field. A hidden collection and an empty one look the same. */
export type Secrecy = "public" | "yours" | "shown" | "hidden" | "hidden-or-empty";

/** One field of one object, as a viewer has it. */
export interface Entry {
  field: FieldOutline;
  value: unknown;
  secrecy: Secrecy;
}

/** Whether a value has fields or items. */
export const isObject = (value: unknown): value is Fields =>
  typeof value === "object" && value !== null;

/** Whether there is nothing in a value. */
export const isEmpty = (value: unknown): boolean =>
  value === undefined || (isObject(value) && Object.keys(value).length === 0);

function secrecyOf({ name, filter }: FieldOutline, holder: Fields, viewer: Viewer): Secrecy {
  if (!filter) return "public";
  if (filter === "owner" && "seat" in holder) return holder.seat === viewer ? "yours" : "hidden";
  if (!isEmpty(holder[name])) return "shown";
  return holder[name] === undefined ? "hidden" : "hidden-or-empty";
}

/** A codec is the game's own, but the common one writes JSON. */
function decoded(sent: unknown): unknown {
  try {
    return typeof sent === "string" ? JSON.parse(sent) : sent;
  } catch {
    return sent;
  }
}

/** The fields of an object: those that its class declares, or with no class those that it has. */
export function entriesOf(holder: Fields, outline: ClassOutline | undefined, viewer: Viewer) {
  const fields: FieldOutline[] = outline?.fields ?? Object.keys(holder).map((name) => ({ name }));
  return fields.map(
    (field): Entry => ({
      field,
      value: field.encoded ? decoded(holder[field.name]) : holder[field.name],
      secrecy: secrecyOf(field, holder, viewer),
    }),
  );
}

/** The class of an object that a field holds. */
export function classOf(classes: ClassOutline[], field: FieldOutline, object: Fields) {
  return classes[field.class ?? field.kinds?.[String(object.kind)] ?? -1];
}

/** The names of the objects that have an `id` and a `name`, under keys such as `card:7`. */
function namesById(classes: ClassOutline[], state: Fields): Map<string, string> {
  const found = new Map<string, string>();
  function visit(object: Fields, outline: ClassOutline | undefined): void {
    if (!outline) return;
    if (object.id !== undefined && object.name) {
      found.set(`${outline.name.toLowerCase()}:${object.id}`, String(object.name));
    }
    for (const field of outline.fields) {
      const value = object[field.name];
      const held = field.collection ? Object.values(value ?? {}) : [value];
      for (const item of held) if (isObject(item)) visit(item, classOf(classes, field, item));
    }
  }
  visit(state, classes[0]);
  return found;
}

/** Words the values that an argument can have. One that is a thing's id gets that thing's name. */
export function labelFor(classes: ClassOutline[], state: Frame["state"]) {
  const [things, names] = [namesById(classes, state), namesOf(state.seats)];
  return (arg: string, value: unknown): string => {
    const thing = things.get(`${arg.toLowerCase().replace(/s$/, "")}:${value}`);
    return thing ? `${thing} (${value})` : textOf(value, arg, names);
  };
}
