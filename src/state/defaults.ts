import { isRecord } from "./fit.ts";
import { type Fields, plain } from "./plain.ts";
import { type FieldType, shapeFor } from "./shape.ts";

/** Gives each object of a declared class the default of every field that it lacks, in place. */
export function fillDefaults(type: FieldType, value: unknown): void {
  if (type.kind === "value" || typeof value !== "object" || value === null) return;
  if ("of" in type) {
    for (const item of Object.values(value)) fillDefaults(type.of, item);
    return;
  }
  const shape = type.kind === "union" ? shapeFor(type, value) : type;
  if (!shape || !isRecord(value)) return;
  const defaults = plain(shape.Class) as Fields;
  for (const name in defaults) if (value[name] === undefined) value[name] = defaults[name];
  for (const field of shape.fields) if (!field.codec) fillDefaults(field.type, value[field.name]);
}
