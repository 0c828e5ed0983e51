import type { Chance } from "../engine/chance.ts";
import type { Sight } from "../engine/definition.ts";
import { type Move, randomMove } from "../engine/offers.ts";
import type { Chosen, MoveOf, Spec } from "../engine/spec.ts";

/**
 * Chooses a move, as `{ name, args }`, from what its seat knows. It may be `async`. Its `chance` is
 * separate from the match's.
 *
 * In a room, a bot may think for `turnSeconds`, but for at least 5 seconds and at most 30. With no
 * clock it has 30. If it takes longer, throws, chooses what is not on offer, or makes a move on
 * which the rules throw, the error is logged and the seat makes the phase's time-out move. A bot
 * runs on the server's event loop, and one that blocks the loop is stopped after 5 seconds.
 */
export type Bot<S extends Spec = Spec> = (
  sight: Sight<S>,
  chance: Chance,
) => Chosen<S> | Promise<Chosen<S>>;

/** A bot for any game: it picks an offer and fills it in at random. */
export function randomBot<S extends Spec>({ offers }: Sight<S>, chance: Chance): MoveOf<S> {
  return randomMove(offers, chance) satisfies Move as MoveOf<S>;
}
