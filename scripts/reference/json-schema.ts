import type { z } from "zod";
import { code, linkTo, sentence, table } from "./markdown.ts";

/** A JSON Schema, as zod and OpenAPI write it. */
export type Schema = z.core.JSONSchema.JSONSchema;

const literal = (value: unknown) => code(JSON.stringify(value));
const itemsOf = (schema: Schema) => schema.items as Schema | undefined;

function rangeOf(schema: Schema): string {
  const [min, max] = [
    schema.minimum ?? schema.minLength ?? schema.minItems,
    schema.maximum ?? schema.maxLength ?? schema.maxItems,
    // zod gives every integer the bounds of a safe one, which say nothing.
  ].map((bound) => (Math.abs(bound ?? Infinity) < Number.MAX_SAFE_INTEGER ? bound : undefined));
  const limits = [
    schema.exclusiveMinimum !== undefined && `above ${schema.exclusiveMinimum}`,
    min !== undefined && `from ${min}`,
    max !== undefined && `${min === undefined ? "up " : ""}to ${max}`,
  ].filter(Boolean);
  const unit = /string|array/.test(String(schema.type)) ? "length " : "";
  return limits.length > 0 ? ` (${unit}${limits.join(" ")})` : "";
}

/** A schema's type in a few words. One that has a name is a link to its heading. */
export function typeOf(schema: Schema): string {
  const { $ref, enum: values, type = "anything" } = schema;
  const options = schema.anyOf ?? schema.oneOf ?? schema.allOf;
  if ($ref) return linkTo($ref.split("/").at(-1) as string);
  if ("const" in schema) return literal(schema.const);
  if (values) return values.map(literal).join(", ");
  if (options) return [...new Set(options.map(typeOf))].join(" or ");
  const [items, entries] = [itemsOf(schema), schema.additionalProperties as Schema | undefined];
  if (items) return `list${rangeOf(schema)} of ${typeOf(items)}`;
  if (entries?.$ref) return `${typeOf(entries)} by name`;
  return [type].flat().join(" or ") + rangeOf(schema);
}

function rowsOf(schema: Schema, path: string): string[][] {
  const items = itemsOf(schema);
  if (items) return rowsOf(items, path && `${path.slice(0, -1)}[].`);
  return Object.entries((schema.properties ?? {}) as Record<string, Schema>).flatMap(
    ([name, field]) => [
      [
        code(`${path}${name}${schema.required?.includes(name) ? "" : "?"}`),
        typeOf(field),
        field.default === undefined ? "" : literal(field.default),
        sentence(field.description ?? field.title),
      ],
      ...rowsOf(field, `${path}${name}.`),
    ],
  );
}

/** A table of an object's fields, and of the fields within those. */
export const fieldsOf = (schema: Schema, what = "Field"): string =>
  table([what, "Type", "Default", "Meaning"], rowsOf(schema, ""));
