import { ArraySchema, type DefinitionType, Schema, type } from "@colyseus/schema";
import { isRecord } from "../../state/fit.ts";
import { declaredFields, type SchemaClass } from "../../state/plain.ts";

/** Schema's own limit. */
const MAX_FIELDS = 64;

function untold(where: string, why: string): never {
  throw new TypeError(
    `${where} ${why}. Give it a @type or a @codec, or start its name with "_" to keep it on the server.`,
  );
}

function itemTypeOf(items: unknown[], where: string): unknown {
  if (items.length === 0)
    untold(where, "is an empty list, so the type of its items cannot be told");
  const outline = (item: unknown) =>
    JSON.stringify(item, (_, part) => (typeof part === "object" ? part : typeof part));
  if (new Set(items.map(outline)).size > 1) untold(where, "is a list of unlike items");
  const told = typeOf(items[0], `${where}[0]`);
  return Array.isArray(told) ? untold(where, "is a list of lists, which cannot be sent") : told;
}

function typeOf(value: unknown, where: string): unknown {
  if (["string", "boolean"].includes(typeof value) || Number.isFinite(value)) return typeof value;
  if (value instanceof Schema) return value.constructor;
  if (Array.isArray(value) || value instanceof ArraySchema) return [itemTypeOf([...value], where)];
  if (isRecord(value) && Object.keys(value).length > 0) return declare(Schema, value, where);
  if (isRecord(value)) untold(where, "is an empty object, so the type of its parts cannot be told");
  const isData = value === null || !["object", "function"].includes(typeof value);
  return isData
    ? untold(where, `starts as ${String(value)}, so its type cannot be told`)
    : untold(where, `is a ${(value as object).constructor?.name}, which cannot be sent`);
}

/** A subclass that declares what a sample holds, so the author's own classes stay as written. */
function declare(Base: SchemaClass, sample: object, name: string): SchemaClass {
  const declared = Object.keys(declaredFields(Base));
  const hidden = declared.find((field) => field.startsWith("_"));
  if (hidden) throw new TypeError(`${name}.${hidden} has a @type, but "_" keeps it on the server`);
  const fields = Object.entries(sample).filter(
    ([field]) => !field.startsWith("_") && !declared.includes(field),
  );
  if (declared.length + fields.length > MAX_FIELDS) {
    throw new TypeError(`${name} sends more than ${MAX_FIELDS} fields`);
  }
  const Declared = Object.defineProperty(class extends Base {}, "name", { value: name });
  for (const [field, value] of fields) {
    // `manual` leaves out Schema's setter, which would refuse a plain object as a first value.
    const sent = typeOf(value, `${name}.${field}`) as DefinitionType;
    type(sent, { manual: true })(Declared.prototype, field);
  }
  return Declared;
}

/** A kind's class with a type for each plain field. Throws, naming one that cannot have any. */
export const replicated = (Kind: SchemaClass): SchemaClass => declare(Kind, new Kind(), Kind.name);
