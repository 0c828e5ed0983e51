declare const brand: unique symbol;

/** A handle to something of one kind. It is a number, so it can be stored, sent and offered. */
export type Id<Kind extends string> = number & { readonly [brand]: Kind };

/** Where ids come from. Things that share a source never share an id, whatever their kind. */
export interface IdSource {
  lastId: number;
}

/** An id that this source has never given and never will again. The first is 1. */
export function freshId<Kind extends string>(source: IdSource): Id<Kind> {
  source.lastId += 1;
  return source.lastId as Id<Kind>;
}

/** The thing with this id, or nothing if the id is stale. */
export function byId<Thing extends { id: number }>(
  things: readonly Thing[],
  id: number,
): Thing | undefined {
  return things.find((thing) => thing.id === id);
}
