import { cached } from "./cached.ts";
import { compile, literal } from "./compile.ts";
import type { Fields } from "./plain.ts";
import type { Field, FieldType, Shape } from "./shape.ts";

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

function checkList(items: unknown[], type: FieldType): Problem {
  for (let index = 0; index < items.length; index++) {
    const problem = checkTyped(items[index], type);
    if (problem) return `[${index}]${problem}`;
  }
  return undefined;
}

const isScalar = (value: unknown) =>
  typeof value === "number"
    ? Number.isFinite(value)
    : typeof value === "string" || typeof value === "boolean" || value === null;

function checkPlain(value: unknown): Problem {
  if (Array.isArray(value)) {
    for (let index = 0; index < value.length; index++) {
      const problem = !isScalar(value[index]) && checkPlain(value[index]);
      if (problem) return `[${index}]${problem}`;
    }
    return undefined;
  }
  if (isScalar(value)) return undefined;
  if (!isRecord(value)) return ` is ${describe(value)}, which is not plain data`;
  for (const key in value) {
    const held = value[key];
    const problem = !isScalar(held) && held !== undefined && checkPlain(held);
    if (problem) return `.${key}${problem}`;
  }
  return undefined;
}

function checkField(held: unknown, { type, codec }: Field): Problem {
  return codec
    ? (checkPlain(held) ?? checkTyped(codec.encode(held), type))
    : checkTyped(held, type);
}

/** Checks the declared fields of a class against their types, and that any others are plain data. */
const checkerOf = cached(({ fields }: Shape) => {
  const scope: Fields = { fields, checkField, checkPlain };
  const declared = fields.map(({ name, type, codec }, at) => {
    scope[`fits${at}`] = type.kind === "value" && !codec ? type.fits : () => false;
    return `if ((held = value[${literal(name)}]) !== undefined && held !== null && !fits${at}(held)
      && (problem = checkField(held, fields[${at}]))) return ${literal(`.${name}`)} + problem;`;
  });
  const isOther = fields.map(({ name }) => `key !== ${literal(name)} &&`).join(" ");
  const source = `(value) => {
    let held, problem;
    ${declared.join("\n")}
    for (const key in value) {
      if (${isOther} (held = value[key]) !== undefined && (problem = checkPlain(held)))
        return "." + key + problem;
    }
  }`;
  return compile<(value: Fields) => Problem>(scope, source);
});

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
  if (type.kind === "object") return checkerOf(type)(value);
  if (type.kind === "union") {
    const shape = type.shapes.get(value.kind as string);
    if (shape) return checkerOf(shape)(value);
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
