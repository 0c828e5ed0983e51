import { cached } from "./cached.ts";
import type { Viewer } from "./classes.ts";
import { compile, literal } from "./compile.ts";
import type { Fields } from "./plain.ts";
import { type Field, type FieldType, type Shape, shapeFor } from "./shape.ts";

function mapValues(map: Fields, change: (value: unknown) => unknown): Fields {
  return Object.fromEntries(Object.entries(map).map(([key, value]) => [key, change(value)]));
}

/** A number is rounded if it is a float32, and never arrives as minus zero. */
const asItArrives = (value: unknown, float32: boolean) =>
  typeof value === "number" ? (float32 ? Math.fround(value) : value) + 0 : value;

function projectValue(type: FieldType, value: unknown, viewer: Viewer, root: unknown): unknown {
  switch (type.kind) {
    case "value":
      return asItArrives(value, type.primitive === "float32");
    case "array":
      return projectItems(type.of, (value as unknown[]).slice(), viewer, root);
    case "map":
      return projectEntries(type.of, value as Fields, viewer, root);
    case "union":
      return project(shapeFor(type, value), value, viewer, root);
    case "object":
      return project(type, value, viewer, root);
  }
}

function projectItems(type: FieldType, items: unknown[], viewer: Viewer, root: unknown): unknown[] {
  for (let at = 0; at < items.length; at++) items[at] = projectValue(type, items[at], viewer, root);
  return items;
}

function projectEntries(type: FieldType, map: Fields, viewer: Viewer, root: unknown): Fields {
  return mapValues(map, (item) => projectValue(type, item, viewer, root));
}

/**
 * Filters a state down to what a viewer may see, with codecs applied. All views are made here:
 * those for clients, replays, bots and tests.
 */
export function project(shape: Shape, holder: unknown, viewer: Viewer, root = holder): Fields {
  return projectorOf(shape)(holder, viewer, root);
}

/** The source that puts one field into `view`. It is field number `at` of its class. */
function fieldSource({ name, type, filter, codec }: Field, at: number): string {
  const [held, sent] = [`holder[${literal(name)}]`, `view[${literal(name)}]`];
  // Require exactly `true`, so that a filter that returns a promise or a card leaks nothing.
  const visible = filter ? `filter${at}(viewer, holder, root) === true &&` : "";
  const value = codec ? `codec${at}.encode(value)` : "value";
  // Send an empty collection rather than none, so that a client's reference to it stays valid.
  const empty = { array: "[]", map: "{}" }[type.kind as string];
  const projected =
    type.kind === "value"
      ? `asItArrives(${value}, ${type.primitive === "float32"})`
      : `projectValue(type${at}, ${value}, viewer, root)`;
  return `if (${visible} (value = ${held}) !== undefined && value !== null) ${sent} = ${projected};
    ${empty ? `else ${sent} = ${empty};` : ""}`;
}

const projectorOf = cached(({ fields }: Shape) => {
  const scope: Fields = { projectValue, asItArrives };
  for (const [at, { type, filter, codec }] of fields.entries()) {
    Object.assign(scope, { [`type${at}`]: type, [`filter${at}`]: filter, [`codec${at}`]: codec });
  }
  const body = `const view = {}; let value; ${fields.map(fieldSource).join("\n")} return view;`;
  return compile<(holder: unknown, viewer: Viewer, root: unknown) => Fields>(
    scope,
    `(holder, viewer, root) => { ${body} }`,
  );
});

function readValue(type: FieldType, value: unknown): unknown {
  if (type.kind === "value") return value;
  if (type.kind === "object") return readView(type, value);
  if (type.kind === "union") return readView(shapeFor(type, value), value);
  const read = (item: unknown) => readValue(type.of, item);
  return type.kind === "array" ? (value as unknown[]).map(read) : mapValues(value as Fields, read);
}

/** Copies a view from `project`, and decodes its codec fields to the types that rules use. */
export function readView(shape: Shape, sent: unknown): Fields {
  const view: Fields = {};
  for (const { name, type, codec } of shape.fields) {
    const value = (sent as Fields)[name];
    if (value === undefined) continue;
    view[name] = codec ? codec.decode(value as string | number) : readValue(type, value);
  }
  return view;
}
