/** An item or an effect, as players are told of it. State holds only the id. */
export interface Entry {
  id: string;
  name: string;
  /** What it does, in a line. */
  text: string;
}

/** Items or effects, looked up by id. */
export interface Catalogue<T extends Entry> {
  /** In order of id, so that a pick from it does not depend on how modules were loaded. */
  readonly all: readonly T[];
  /** Throws on an id that is not listed. */
  get(id: string): T;
  find(id: string): T | undefined;
}

/** Lists entries by id. Throws if two different ones share an id. */
export function catalogue<T extends Entry>(entries: Iterable<T>): Catalogue<T> {
  const all = [...new Set(entries)].sort((a, b) => (a.id < b.id ? -1 : 1));
  const byId = new Map<string, T>();
  for (const entry of all) {
    if (byId.has(entry.id)) throw new TypeError(`Two entries have the id "${entry.id}"`);
    byId.set(entry.id, entry);
  }
  return {
    all,
    find: (id) => byId.get(id),
    get(id) {
      const entry = byId.get(id);
      if (entry) return entry;
      throw new RangeError(`"${id}" is not one of: ${[...byId.keys()].join(", ")}`);
    },
  };
}
