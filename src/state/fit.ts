import type { Fields } from "./plain.ts";
import type { FieldType, Shape } from "./shape.ts";

// Each function gives the rest of a sentence that starts with the path, or nothing if all is well.
type Misfit = string | undefined;

/** Whether a value is a plain object, and not a list or an instance of a class. */
export const isRecord = (value: unknown): value is Fields =>
  typeof value === "object" && value !== null && Object.getPrototypeOf(value) === Object.prototype;

function describe(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value === "function") return "a function";
  if (typeof value !== "object" || value === null) return String(value);
  return `an instance of ${value.constructor?.name}`;
}

function inItems(items: unknown[], type: FieldType | undefined): Misfit {
  for (let index = 0; index < items.length; index++) {
    const misfit = type ? inTyped(items[index], type) : inData(items[index]);
    if (misfit) return `[${index}]${misfit}`;
  }
  return undefined;
}

function inData(value: unknown): Misfit {
  if (Number.isFinite(value) || typeof value === "string" || typeof value === "boolean") return;
  if (value === null) return;
  if (Array.isArray(value)) return inItems(value, undefined);
  if (!isRecord(value)) return ` is ${describe(value)}, which is not plain data`;
  for (const key in value) {
    const misfit = value[key] !== undefined && inData(value[key]);
    if (misfit) return `.${key}${misfit}`;
  }
  return undefined;
}

function inObject(value: Fields, shape: Shape): Misfit {
  for (const { name, type, codec } of shape.fields) {
    const held = value[name];
    if (held === undefined || held === null) continue;
    const misfit = codec
      ? (inData(held) ?? inTyped(codec.encode(held), type))
      : inTyped(held, type);
    if (misfit) return `.${name}${misfit}`;
  }
  for (const key in value) {
    const misfit = !shape.sent.has(key) && value[key] !== undefined && inData(value[key]);
    if (misfit) return `.${key}${misfit}`;
  }
  return undefined;
}

function inTyped(value: unknown, type: FieldType): Misfit {
  if (type.kind === "value") {
    if (type.fits(value)) return;
    return ` is ${describe(value)}, which does not fit "${type.primitive}"`;
  }
  if (type.kind === "array") {
    return Array.isArray(value) ? inItems(value, type.of) : ` is ${describe(value)}, not an array`;
  }
  if (!isRecord(value)) {
    const hint = type.kind === "object" ? `: make one with plain(${type.name})` : "";
    return ` is ${describe(value)}, not a plain object${hint}`;
  }
  if (type.kind === "object") return inObject(value, type);
  if (type.kind === "union") {
    const shape = type.shapes.get(value.kind as string);
    if (shape) return inObject(value, shape);
    return `.kind is ${describe(value.kind)}, not one of ${[...type.shapes.keys()].join(", ")}`;
  }
  for (const key in value) {
    const misfit = key.isWellFormed() ? inTyped(value[key], type.of) : " has a malformed key";
    if (misfit) return `.${key}${misfit}`;
  }
  return undefined;
}

/** Throws, naming the path, unless a state would survive being stored and being sent. */
export function assertFits(shape: Shape, state: unknown): void {
  const misfit = inTyped(state, shape);
  if (misfit) throw new TypeError(`state${misfit}`);
}

/** Throws, naming the path, unless a value is plain data. */
export function assertPlain(name: string, value: unknown): void {
  const misfit = inData(value);
  if (misfit) throw new TypeError(`${name}${misfit}`);
}
