import { z } from "zod";
import type { Context, SeatContext } from "../../engine/definition.ts";
import { type Refusal, refuse } from "../../engine/refusal.ts";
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
import { lengthOf, transformOf, type Vector } from "./geometry.ts";
import { messagesOf } from "./messages.ts";
import { type AnyStations, snap, unsnap } from "./stations.ts";
import { type AnyThing, heldBy, NOBODY, occupantOf, thingAt } from "./thing.ts";
import type { Space } from "./world.ts";

/** A game's say in picking up and putting down. */
export interface HoldingRules<S extends ObjectSpec> {
  /** Runs once the object is held. `how` is a word that the grab may carry. A refusal undoes it. */
  onGrab?(context: SeatContext<S>, thing: ThingOf<S>, how: string | undefined): Refusal | undefined;
  /** Runs when a holder has put an object down, before it snaps or moves on. */
  onRelease?(context: SeatContext<S>, thing: ThingOf<S>, velocity: Vector): void;
}

/** The command by which the room makes a seat let go. No client can send it. */
export const LET_GO = "letGo";

/** The rules of holding, in one space and with one game's stations. */
export function holding(space: Space, stations: AnyStations, rules: HoldingRules<ObjectSpec>) {
  const messages = messagesOf(space);

  function drop(thing: AnyThing): void {
    const { position, quaternion } = thing.transform;
    Object.assign(thing, { holder: NOBODY, _flight: null });
    thing.transform = transformOf({ ...position, z: 0 }, quaternion);
  }

  function settle(context: Context<ObjectSpec>, thing: AnyThing): void {
    drop(thing);
    snap(stations, context, thing);
  }

  const grab: Command<ObjectSpec> = objectCommand(
    { how: z.string().max(20).optional() },
    (context, thing, { how }) => {
      const { state, seat, now } = context;
      if (thing.fixed) return refuse("bad-args", "That cannot be picked up.");
      if (thing.holder === seat) return undefined;
      if (heldBy(state, seat)) return refuse("bad-args", "Put down what you are holding first.");
      if (thing._flight) thing.transform = flownTo(space, thing._flight, now);
      Object.assign(thing, { holder: seat, touched: state.step, _flight: null });
      const left = occupantOf(state, thing.id);
      if (left) unsnap(stations, context, left);
      unsnap(stations, context, thing);
      return rules.onGrab?.(context, thing, how);
    },
  );

  const release: Command<ObjectSpec> = command(messages.release, (context, message) => {
    const { id, transform: from, velocity, spin } = message;
    const thing = thingAt(context.state, id);
    if (thing?.holder !== context.seat) return NOT_HELD;
    Object.assign(thing, { holder: NOBODY, transform: copy(from) });
    rules.onRelease?.(context, thing, velocity);
    if (!thingAt(context.state, id) || snap(stations, context, thing)) return undefined;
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
