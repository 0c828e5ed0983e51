import type { ClassOutline, FieldOutline } from "../protocol/routes.ts";
import { owner } from "../state/decorators.ts";
import { type Field, type Shape, shapesIn } from "../state/shape.ts";

/** Describes a state's classes, the root first, to a client that has not imported them. */
export function outlineOf(root: Shape): ClassOutline[] {
  const shapes = shapesIn(root);
  function outlineField({ name, type, filter, codec }: Field): FieldOutline {
    const field: FieldOutline = { name };
    const held = "of" in type ? type.of : type;
    if ("of" in type) field.collection = type.kind;
    if (held.kind === "object") field.class = shapes.indexOf(held);
    if (held.kind === "union") {
      const kinds = [...held.shapes].map(([kind, shape]) => [kind, shapes.indexOf(shape)]);
      field.kinds = Object.fromEntries(kinds);
    }
    if (filter) field.filter = filter === owner ? "owner" : "other";
    if (codec) field.encoded = true;
    return field;
  }
  return shapes.map(({ name, fields }) => ({ name, fields: fields.map(outlineField) }));
}
