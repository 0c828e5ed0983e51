import type { Context, Reading } from "../../engine/definition.ts";
import { copy } from "../../state/plain.ts";
import type { ObjectSpec, ThingOf } from "./commands.ts";
import { distance } from "./geometry.ts";
import { type AnyThing, NOBODY, thingAt } from "./thing.ts";

/** What makes the objects of one kind stations. Each holds one object at a time. */
export interface Station<S extends ObjectSpec, Self = ThingOf<S>> {
  /** How near, seen from above, an object must be put down. */
  range: number;
  accepts(thing: ThingOf<S>, station: Self, reading: Reading<S>): boolean;
  /** Runs once an object sits in it. A station that despawns what it gets is free again. */
  received?(context: Context<S>, thing: ThingOf<S>, station: Self): void;
  /** Runs once an object has been taken out of it. */
  emptied?(context: Context<S>, thing: ThingOf<S>, station: Self): void;
}

/** A game's stations, by kind. */
export type Stations<S extends ObjectSpec> = {
  [Kind in (ThingOf<S> & AnyThing)["kind"]]?: Station<S, Extract<ThingOf<S>, { kind: Kind }>>;
};

/** A game's stations, as the kit reads them. */
export type AnyStations = ReadonlyMap<string, Station<ObjectSpec, AnyThing>>;

const fromAbove = ({ transform }: AnyThing) => ({ ...transform.position, z: 0 });

/** Puts an object into the nearest free station in range that accepts it, and says if there was one. */
export function snap(
  stations: AnyStations,
  context: Context<ObjectSpec>,
  thing: AnyThing,
): boolean {
  const things = Object.values(context.state.objects);
  const taken = new Set(things.map(({ station }) => station));
  let nearest: { station: AnyThing; gap: number } | undefined;
  for (const station of things) {
    const rules = stations.get(station.kind);
    if (!rules || station === thing || taken.has(station.id)) continue;
    if (station.holder !== NOBODY || station._flight) continue;
    const gap = distance(fromAbove(station), fromAbove(thing));
    if (gap > rules.range || (nearest && gap >= nearest.gap)) continue;
    if (rules.accepts(thing, station, context)) nearest = { station, gap };
  }
  if (!nearest) return false;
  const { station } = nearest;
  thing.station = station.id;
  thing.transform = copy(station.transform);
  stations.get(station.kind)?.received?.(context, thing, station);
  return true;
}

/** Takes an object out of its station, if it is in one. */
export function unsnap(stations: AnyStations, context: Context<ObjectSpec>, thing: AnyThing): void {
  const station = thingAt(context.state, thing.station);
  thing.station = "";
  if (station) stations.get(station.kind)?.emptied?.(context, thing, station);
}
