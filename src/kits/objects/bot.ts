import type { Chance } from "../../engine/chance.ts";
import type { Sight } from "../../engine/definition.ts";
import type { Spec } from "../../engine/spec.ts";

/**
 * Chooses a seat's next request from what it sees, or null to wait. Before a `release`, whatever
 * runs the bot carries the object to the place that it names.
 */
export type ObjectBot<S extends Spec = Spec> = (
  sight: Pick<Sight<S>, "seat" | "view">,
  chance: Chance,
) => { name: string; data: unknown } | null;
