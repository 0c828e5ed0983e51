import { byLayout, compile } from "./compile.ts";
import type { Fields } from "./plain.ts";

const copierFor = byLayout((keys) => {
  const fields = keys.map(
    (key) => `${key}: typeof (value = from.${key}) === "object" ? copyState(value) : value`,
  );
  return compile<(from: Fields) => Fields>(
    { copyState },
    `(from) => { let value; return { ${fields} }; }`,
  );
});

const shallowCopierFor = byLayout((keys) =>
  compile<(from: object) => object>(
    {},
    `(from) => ({ ${keys.map((key) => `${key}: from.${key}`)} })`,
  ),
);

/** Does what a spread does, but faster. Node's spreads are slow where objects of many kinds pass. */
export const copyFields = <T extends object>(from: T): T =>
  (shallowCopierFor(from)?.(from) as T | undefined) ?? { ...from };

/** Does what `copy` does, but faster for the kinds of objects that it meets often. */
export function copyState<T>(value: T): T {
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) {
    if (value.length === 0) return [] as T;
    const items = value.slice();
    for (let index = 0; index < items.length; index++) {
      if (typeof items[index] === "object") items[index] = copyState(items[index]);
    }
    return items as T;
  }
  const copier = copierFor(value);
  if (copier) return copier(value as Fields) as T;
  const fields = { ...value } as Fields;
  for (const key of Object.keys(fields)) fields[key] = copyState(fields[key]);
  return fields as T;
}
