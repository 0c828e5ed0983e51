import type { Chance } from "../engine/chance.ts";
import type { Sight } from "../engine/definition.ts";
import { type Move, randomMove } from "../engine/offers.ts";
import type { Chosen, MoveOf, Spec } from "../engine/spec.ts";

/** Chooses a move from what its seat knows. Its `chance` is separate from the match's. */
export type Bot<S extends Spec = Spec> = (
  sight: Sight<S>,
  chance: Chance,
) => Chosen<S> | Promise<Chosen<S>>;

/** A bot for any game: it picks an offer and fills it in at random. */
export function randomBot<S extends Spec>({ offers }: Sight<S>, chance: Chance): MoveOf<S> {
  return randomMove(offers, chance) satisfies Move as MoveOf<S>;
}
