import { z } from "zod";
import { because } from "../../engine/causes.ts";
import type { SeatContext } from "../../engine/definition.ts";
import { type CommandResult, isRefusal } from "../../engine/refusal.ts";
import type { Spec, StateOf } from "../../engine/spec.ts";
import { objectId, readMessage } from "./messages.ts";
import { type AnyThing, NOBODY, type Objects, thingAt } from "./thing.ts";

/** A game whose state extends a world's. */
export type ObjectSpec = Spec & { types: { state: Objects } };

/** An object of any of a game's kinds. */
export type ThingOf<S extends ObjectSpec> = StateOf<S> extends Objects<infer T> ? T : AnyThing;

/** One entry of a game's `commands`. */
export type Command<S extends Spec> = (context: SeatContext<S>, data: unknown) => CommandResult;

/** The answer to a request about an object that the sender does not hold. */
export const NOT_HELD = because("not-holding");

/** A command whose data is checked against a schema first. */
export function command<S extends Spec, Schema extends z.ZodType>(
  schema: Schema,
  run: (context: SeatContext<S>, data: z.output<Schema>) => CommandResult,
): Command<S> {
  return (context, data) => {
    const message = readMessage(schema, data);
    return isRefusal(message) ? message : run(context, message.read);
  };
}

/**
 * A command about the object that its `id` names, with more fields if need be. It is refused if
 * the object is gone, or in someone else's hand.
 */
export function objectCommand<S extends ObjectSpec, Shape extends z.ZodRawShape>(
  fields: Shape,
  run: (
    context: SeatContext<S>,
    thing: ThingOf<S>,
    data: z.output<z.ZodObject<Shape>>,
  ) => CommandResult,
): Command<S> {
  return command(z.object({ ...fields, id: objectId }), (context: SeatContext<S>, data) => {
    const { state, seat } = context as unknown as SeatContext<ObjectSpec>;
    const thing = thingAt(state, (data as { id: string }).id);
    if (!thing) return because("object-gone");
    if (thing.holder !== NOBODY && thing.holder !== seat) {
      const name = state.seats[thing.holder]?.name ?? "";
      return because("object-held", { seat: thing.holder, name });
    }
    return run(context, thing as ThingOf<S>, data as z.output<z.ZodObject<Shape>>);
  });
}
