import type { Chance } from "../../engine/chance.ts";
import {
  type Context,
  type Definition,
  defineGame,
  type Game,
  type Sight,
} from "../../engine/definition.ts";
import type { Spec } from "../../engine/spec.ts";
import type { Command, ObjectSpec } from "./commands.ts";
import { distance, within } from "./geometry.ts";
import { type HoldingRules, holding, LET_GO } from "./holding.ts";
import { heldBy, NOBODY, thingAt } from "./thing.ts";
import type { Space, World } from "./world.ts";

/** A game's rules, with what the objects kit adds. Each of its `commands` becomes a request. */
export interface ObjectDefinition<S extends ObjectSpec> extends Definition<S>, HoldingRules<S> {}

/** A game of shared objects. */
export interface ObjectGame<S extends ObjectSpec = ObjectSpec> extends Game<S> {
  readonly space: Space;
}

/**
 * Chooses a seat's next request from what it sees, or null to wait. Before a `release`, whatever
 * runs the bot carries the object to the place that it names.
 */
export type ObjectBot<S extends Spec = Spec> = (
  sight: Pick<Sight<S>, "seat" | "view">,
  chance: Chance,
) => { name: string; data: unknown } | null;

/** The names of messages that a room of objects has already. */
const OURS = ["grab", "release", "carry", LET_GO, "move", "act", "chat"];

/**
 * Joins a spec and its rules into a game, as `defineGame` does, and adds the rules of grabbing,
 * throwing and snapping.
 *
 * A throw is a formula of its release, so it needs no stored ticks and replays exactly. That is why
 * the kit uses no physics library, and why objects never collide. It does not use Colyseus's
 * prediction either: the holder's transform is taken as true, and clients run no rules.
 */
export function defineObjectGame<S extends ObjectSpec>(
  spec: S,
  world: Space & Pick<World, "strayField">,
  definition: ObjectDefinition<NoInfer<S>>,
): ObjectGame<S> {
  const rules = definition as unknown as ObjectDefinition<ObjectSpec>;
  const taken = Object.keys(rules.commands ?? {}).find((name) => OURS.includes(name));
  if (taken) throw new TypeError(`The game "${spec.id}" cannot have a command "${taken}"`);
  if (spec.turnBased) throw new TypeError(`The game "${spec.id}" needs turnBased: false`);
  const { commands, settle } = holding(world, rules);

  function finish({ state, now }: Context<ObjectSpec>): void {
    state.time = now;
    for (const thing of Object.values(state.objects)) {
      if (state.over) Object.assign(thing, { holder: NOBODY, _flight: null });
      const stray = world.strayField(thing);
      if (stray) throw new TypeError(`${stray} has no first value, so it would not be sent`);
    }
  }

  const finishing = Object.entries({ ...rules.commands, ...commands }).map(([name, run]) => {
    const command: Command<ObjectSpec> = (context, data) => {
      const refusal = run(context, data);
      if (!refusal) finish(context);
      return refusal;
    };
    return [name, command];
  });

  const game = defineGame<ObjectSpec>(spec, {
    ...rules,
    commands: Object.fromEntries(finishing),
    alarm: {
      at(reading) {
        const landings = Object.values(reading.state.objects).map(({ _flight }) => _flight?.ends);
        const times = [rules.alarm?.at(reading), ...landings].filter((at) => at != null);
        return times.length > 0 ? Math.min(...times) : null;
      },
      ring(context) {
        const { state, now } = context;
        for (const thing of Object.values(state.objects)) {
          const lands = thing._flight && thing._flight.ends <= now;
          if (lands && thingAt(state, thing.id)) settle(context, thing);
        }
        if ((rules.alarm?.at(context) ?? Number.POSITIVE_INFINITY) <= now) {
          rules.alarm?.ring(context);
        }
        finish(context);
      },
    },
    onLeave(context) {
      const thing = heldBy(context.state, context.seat);
      if (thing) settle(context, thing);
      rules.onLeave?.(context);
    },
    invariants: {
      "a seat holds one object at most, and an empty seat none": ({ state }) => {
        const held = Object.values(state.objects).filter(({ holder }) => holder !== NOBODY);
        const seated = held.every(({ holder }) => state.seats[holder]?.status !== "empty");
        return seated && new Set(held.map(({ holder }) => holder)).size === held.length;
      },
      "a station holds one object at most, which nobody holds": ({ state }) => {
        const sitting = Object.values(state.objects).filter(({ station }) => station !== "");
        return (
          new Set(sitting.map(({ station }) => station)).size === sitting.length &&
          sitting.every(({ station, holder }) => holder === NOBODY && thingAt(state, station))
        );
      },
      "every object is within bounds": ({ state }) =>
        Object.values(state.objects).every(
          ({ transform: { position } }) => distance(position, within(world.size, position)) === 0,
        ),
      ...rules.invariants,
    },
  });
  return { ...game, spec, space: world };
}
