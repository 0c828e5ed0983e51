import { type Fields, same } from "../../state/plain.ts";
import { type FieldType, type Shape, shapeFor, shapesIn } from "../../state/shape.ts";
import { isObject } from "../checks/difference.ts";

/** The fields that have a filter or no `@type`, each named with its class, as in `Player.hand`. */
export function hiddenFields(root: Shape): string[] {
  return shapesIn(root).flatMap(({ name, fields, defaults, sent }) =>
    [
      ...fields.filter(({ filter }) => filter).map((field) => field.name),
      ...defaults.filter((field) => !sent.has(field)),
    ].map((field) => `${name}.${field}`),
  );
}

/** Adds to a set the hidden fields in which two states differ. */
export function addDiffering(type: FieldType, one: unknown, other: unknown, found: Set<string>) {
  if (type.kind === "value" || !isObject(one) || !isObject(other)) return;
  if ("of" in type) {
    for (const key in one) addDiffering(type.of, one[key], other[key], found);
    return;
  }
  const shape = type.kind === "union" ? shapeFor(type, one) : type;
  for (const name in one as Fields) {
    if (same(one[name], other[name])) continue;
    const field = shape.fields.find((each) => each.name === name);
    if (!field || field.filter) found.add(`${shape.name}.${name}`);
    if (field) addDiffering(field.type, one[name], other[name], found);
  }
}
