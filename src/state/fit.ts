import type { Fields } from "./plain.ts";
import type { FieldType, Shape } from "./shape.ts";

// Each check returns a path and what is wrong there, such as ".hand[2] is NaN, ...", or undefined.
type Problem = string | undefined;

/** Whether a value is a plain object, and not a list or an instance of a class. */
export const isRecord = (value: unknown): value is Fields =>
  typeof value === "object" && value !== null && Object.getPrototypeOf(value) === Object.prototype;

function describe(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value === "function") return "a function";
  if (typeof value !== "object" || value === null) return String(value);
  return `an instance of ${value.constructor?.name}`;
}

function checkList(items: unknown[], type: FieldType | undefined): Problem {
  for (let index = 0; index < items.length; index++) {
    const problem = type ? checkTyped(items[index], type) : checkPlain(items[index]);
    if (problem) return `[${index}]${problem}`;
  }
  return undefined;
}

function checkPlain(value: unknown): Problem {
  if (Number.isFinite(value) || typeof value === "string" || typeof value === "boolean") return;
  if (value === null) return;
  if (Array.isArray(value)) return checkList(value, undefined);
  if (!isRecord(value)) return ` is ${describe(value)}, which is not plain data`;
  for (const key in value) {
    const problem = value[key] !== undefined && checkPlain(value[key]);
    if (problem) return `.${key}${problem}`;
  }
  return undefined;
}

function checkObject(value: Fields, shape: Shape): Problem {
  for (const { name, type, codec } of shape.fields) {
    const held = value[name];
    if (held === undefined || held === null) continue;
    const problem = codec
      ? (checkPlain(held) ?? checkTyped(codec.encode(held), type))
      : checkTyped(held, type);
    if (problem) return `.${name}${problem}`;
  }
  for (const key in value) {
    const problem = !shape.sent.has(key) && value[key] !== undefined && checkPlain(value[key]);
    if (problem) return `.${key}${problem}`;
  }
  return undefined;
}

function checkTyped(value: unknown, type: FieldType): Problem {
  if (type.kind === "value") {
    if (type.fits(value)) return;
    return ` is ${describe(value)}, which does not fit "${type.primitive}"`;
  }
  if (type.kind === "array") {
    return Array.isArray(value)
      ? checkList(value, type.of)
      : ` is ${describe(value)}, not an array`;
  }
  if (!isRecord(value)) {
    const hint = type.kind === "object" ? `: make one with plain(${type.name})` : "";
    return ` is ${describe(value)}, not a plain object${hint}`;
  }
  if (type.kind === "object") return checkObject(value, type);
  if (type.kind === "union") {
    const shape = type.shapes.get(value.kind as string);
    if (shape) return checkObject(value, shape);
    return `.kind is ${describe(value.kind)}, not one of ${[...type.shapes.keys()].join(", ")}`;
  }
  for (const key in value) {
    const problem = key.isWellFormed() ? checkTyped(value[key], type.of) : " has a malformed key";
    if (problem) return `.${key}${problem}`;
  }
  return undefined;
}

/** Throws, naming the path, unless a state matches its declared types and is plain data. */
export function assertFits(shape: Shape, state: unknown): void {
  const problem = checkTyped(state, shape);
  if (problem) throw new TypeError(`state${problem}`);
}

/** Throws, naming the path, unless a value is plain data. */
export function assertPlain(name: string, value: unknown): void {
  const problem = checkPlain(value);
  if (problem) throw new TypeError(`${name}${problem}`);
}
