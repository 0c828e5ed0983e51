// Two ways to find, in what a player received, a field that they may not see.
import type { Viewer } from "facedown";
import type { Predicate } from "../../src/state/decorators.ts";
import type { Fields } from "../../src/state/plain.ts";
import { type FieldType, type Shape, shapeFor } from "../../src/state/shape.ts";

const isObject = (value: unknown): value is Fields => typeof value === "object" && value !== null;

/** A hidden field arrives as nothing, or as an empty collection. */
const isBlank = (value: unknown) =>
  value === undefined || (isObject(value) && Object.keys(value).length === 0);

/** Whether a filter says no without reading anything that may itself have been hidden. */
function surelyHides(filter: Predicate, viewer: Viewer, holder: Fields, root: Fields): boolean {
  let sure = true;
  const watched = (object: Fields): Fields =>
    new Proxy(object, {
      get(target, key) {
        const value = Reflect.get(target, key);
        if (isBlank(value)) sure = false;
        return isObject(value) ? watched(value) : value;
      },
    });
  try {
    if (filter(viewer, holder, root) === true) return false;
    filter(viewer, watched(holder), watched(root));
    return sure;
  } catch {
    return false;
  }
}

/** The path of a field in a view that the game's own filters, run over that view, would hide. */
export function againstFilters(shape: Shape, root: Fields, viewer: Viewer): string | undefined {
  function search(type: FieldType, value: unknown): string | undefined {
    if (type.kind === "value" || !isObject(value)) return undefined;
    if (type.kind === "array" || type.kind === "map") {
      if (type.of.kind === "value") return undefined;
      for (const key in value) {
        const found = search(type.of, value[key]);
        if (found !== undefined) return `.${key}${found}`;
      }
      return undefined;
    }
    const { fields } = type.kind === "union" ? shapeFor(type, value) : (type as Shape);
    for (const { name, type: inner, filter } of fields) {
      const hidden = filter && !isBlank(value[name]) && surelyHides(filter, viewer, value, root);
      const found = hidden ? "" : search(inner, value[name]);
      if (found !== undefined) return `.${name}${found}`;
    }
    return undefined;
  }
  return search(shape, root)?.slice(1);
}

function partOf(type: FieldType | undefined, value: Fields, key: string) {
  if (type === undefined || type.kind === "value") return {};
  if ("of" in type) return { type: type.of };
  const { fields } = type.kind === "union" ? shapeFor(type, value) : type;
  return fields.find(({ name }) => name === key) ?? {};
}

/**
 * The path of something in a view that the replay of that step does not show. A room may add to
 * a live view, so with the game's shape only filtered fields count, and without it only blank ones.
 */
export function againstReplay(shape: Shape | undefined, view: Fields, replayed: Fields) {
  function search(
    got: unknown,
    due: unknown,
    type?: FieldType,
    secret = false,
  ): string | undefined {
    if (isBlank(got)) return undefined;
    if (isBlank(due) && (secret || !shape)) return "";
    if (!isObject(got)) return secret && got !== due ? "" : undefined;
    for (const key in got) {
      const part: { type?: FieldType; filter?: unknown } = partOf(type, got, key);
      const inner = isObject(due) ? due[key] : undefined;
      const found = search(got[key], inner, part.type, secret || part.filter !== undefined);
      if (found !== undefined) return `.${key}${found}`;
    }
    return undefined;
  }
  return search(view, replayed, shape)?.slice(1);
}
