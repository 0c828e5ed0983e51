// Each move copies, checks, hashes, filters and compares its match's state. A loop over any object's
// fields is several times slower than code that names them, so that code is written at run time.

/** Makes a function from the source of an expression, with some values in its scope. */
export function compile<Compiled>(scope: Record<string, unknown>, source: string): Compiled {
  const make = new Function(...Object.keys(scope), `"use strict"; return ${source}`);
  return make(...Object.values(scope));
}

/** A name as a string literal in such source. */
export const literal = (name: string): string => JSON.stringify(name);

/** Objects with the same keys in the same order share a layout. The layouts form a tree. */
interface Layout<Compiled> {
  keys: string[];
  /** By the next key. */
  longer: Map<string, Layout<Compiled>>;
  /** The entry of `longer` that was used last. */
  lastKey: string | undefined;
  last: Layout<Compiled> | undefined;
  seen: number;
  compiled: Compiled | undefined;
}

/** Keys with anything else in them are likely to be ids, and each map would have its own layout. */
const FIELD_NAME = /^[a-zA-Z]+$/;
const MAX_KEYS = 48;
const MAX_LAYOUTS = 5000;
const SEEN_BEFORE_COMPILING = 20;

const newLayout = <Compiled>(keys: string[]): Layout<Compiled> => ({
  keys,
  longer: new Map(),
  lastKey: undefined,
  last: undefined,
  seen: 0,
  compiled: undefined,
});

/**
 * Gives a way to find the function that `write` has made for exactly an object's keys, which are
 * all letters. That finds nothing for an object whose keys are rare.
 */
export function byLayout<Compiled>(write: (keys: string[]) => Compiled) {
  const root = newLayout<Compiled>([]);
  let layouts = 0;

  function extend({ keys, longer }: Layout<Compiled>, key: string) {
    if (layouts >= MAX_LAYOUTS || keys.length >= MAX_KEYS || !FIELD_NAME.test(key))
      return undefined;
    layouts++;
    return longer.set(key, newLayout([...keys, key])).get(key);
  }

  return (object: object): Compiled | undefined => {
    let layout = root;
    for (const key in object) {
      if (layout.lastKey !== key) {
        const next = layout.longer.get(key) ?? extend(layout, key);
        if (!next) return undefined;
        layout.lastKey = key;
        layout.last = next;
      }
      layout = layout.last as Layout<Compiled>;
    }
    if (!layout.compiled && ++layout.seen >= SEEN_BEFORE_COMPILING) {
      layout.compiled = write(layout.keys);
    }
    return layout.compiled;
  };
}
