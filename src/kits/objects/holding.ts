import { z } from "zod";
import { because } from "../../engine/causes.ts";
import type { Context, Reading, SeatContext } from "../../engine/definition.ts";
import type { Refusal } from "../../engine/refusal.ts";
import { copy } from "../../state/plain.ts";
import {
  type Command,
  command,
  NOT_HELD,
  type ObjectSpec,
  objectCommand,
  type ThingOf,
} from "./commands.ts";
import { flightMs, flownTo } from "./flight.ts";
import { distance, lengthOf, transformOf, type Vector } from "./geometry.ts";
import { messagesOf } from "./messages.ts";
import { type AnyThing, heldBy, NOBODY, occupantOf, thingAt } from "./thing.ts";
import type { Space } from "./world.ts";

/**
 * The rules of a station, which is a kind of object that other objects snap into. It holds one at a
 * time, and can itself be carried, as a plate is.
 *
 * A released object snaps to the nearest station that is in `range`, is free and `accepts` it. A
 * station is free when nothing sits in it and it is neither held nor moving. If there is no such
 * station, the object slides on, bounces off the bounds, and is offered to the stations again where
 * it stops.
 */
export interface Station<S extends ObjectSpec, Self = ThingOf<S>> {
  /** How near, seen from above, an object must be put down. */
  range: number;
  /** Whether the station takes this object. */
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

/** A game's say in picking up and putting down. */
export interface HoldingRules<S extends ObjectSpec> {
  /** The kinds that are stations, each with its rules. */
  stations?: Stations<S>;
  /** Runs once the object is held. `how` is a word that the grab may carry. A refusal undoes it. */
  onGrab?(context: SeatContext<S>, thing: ThingOf<S>, how: string | undefined): Refusal | undefined;
  /** Runs when a holder has put an object down, before it snaps or moves on. */
  onRelease?(context: SeatContext<S>, thing: ThingOf<S>, velocity: Vector): void;
}

/** The command by which the room makes a seat let go. No client can send it. */
export const LET_GO = "letGo";

const fromAbove = ({ transform }: AnyThing) => ({ ...transform.position, z: 0 });

/** The rules of holding, in one space and with one game's stations. */
export function holding(space: Space, rules: HoldingRules<ObjectSpec>) {
  const messages = messagesOf(space);
  const stations = new Map(Object.entries(rules.stations ?? {}));

  /** Puts an object into the nearest free station in range that accepts it. False if none does. */
  function snap(context: Context<ObjectSpec>, thing: AnyThing): boolean {
    const things = Object.values(context.state.objects);
    const taken = new Set(things.map(({ station }) => station));
    let nearest: { station: AnyThing; gap: number } | undefined;
    for (const station of things) {
      const kind = stations.get(station.kind);
      if (!kind || station === thing || taken.has(station.id)) continue;
      if (station.holder !== NOBODY || station._flight) continue;
      const gap = distance(fromAbove(station), fromAbove(thing));
      if (gap > kind.range || (nearest && gap >= nearest.gap)) continue;
      if (kind.accepts(thing, station, context)) nearest = { station, gap };
    }
    if (!nearest) return false;
    const { station } = nearest;
    thing.station = station.id;
    thing.transform = copy(station.transform);
    stations.get(station.kind)?.received?.(context, thing, station);
    return true;
  }

  /** Takes an object out of its station, if it is in one. */
  function unsnap(context: Context<ObjectSpec>, thing: AnyThing): void {
    const station = thingAt(context.state, thing.station);
    thing.station = "";
    if (station) stations.get(station.kind)?.emptied?.(context, thing, station);
  }

  function drop(thing: AnyThing): void {
    const { position, quaternion } = thing.transform;
    Object.assign(thing, { holder: NOBODY, _flight: null });
    thing.transform = transformOf({ ...position, z: 0 }, quaternion);
  }

  function settle(context: Context<ObjectSpec>, thing: AnyThing): void {
    drop(thing);
    snap(context, thing);
  }

  const grab: Command<ObjectSpec> = objectCommand(
    { how: z.string().max(20).optional() },
    (context, thing, { how }) => {
      const { state, seat, now } = context;
      if (thing.fixed) return because("object-fixed");
      if (thing.holder === seat) return undefined;
      if (heldBy(state, seat)) return because("hands-full");
      if (thing._flight) thing.transform = flownTo(space, thing._flight, now);
      Object.assign(thing, { holder: seat, touched: state.step, _flight: null });
      const left = occupantOf(state, thing.id);
      if (left) unsnap(context, left);
      unsnap(context, thing);
      return rules.onGrab?.(context, thing, how);
    },
  );

  const release: Command<ObjectSpec> = command(messages.release, (context, message) => {
    const { id, transform: from, velocity, spin } = message;
    const thing = thingAt(context.state, id);
    if (thing?.holder !== context.seat) return NOT_HELD;
    Object.assign(thing, { holder: NOBODY, transform: copy(from) });
    rules.onRelease?.(context, thing, velocity);
    if (!thingAt(context.state, id) || snap(context, thing)) return undefined;
    const ends = context.now + flightMs(space, velocity);
    const flight = copy({ from, velocity, spin, began: context.now, ends });
    thing.transform = flownTo(space, flight, flight.ends);
    if (lengthOf(velocity) + lengthOf(spin) > 0) thing._flight = flight;
    return undefined;
  });

  const letGo: Command<ObjectSpec> = command(messages.letGo, (context, message) => {
    const thing = heldBy(context.state, context.seat);
    if (!thing) return NOT_HELD;
    thing.transform = message.transform ?? thing.transform;
    if (message.snap) settle(context, thing);
    else drop(thing);
    return undefined;
  });

  return { commands: { grab, release, [LET_GO]: letGo }, settle };
}
