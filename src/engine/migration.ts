import { fillDefaults } from "../state/defaults.ts";
import { copy } from "../state/plain.ts";
import { seededChance } from "./chance.ts";
import { coverageOf } from "./coverage.ts";
import type { Game } from "./definition.ts";
import { type Draft, forSeat, readingOf } from "./draft.ts";
import type { Origin } from "./match.ts";
import { listOffers, validateMove } from "./offers.ts";
import { currentPhase } from "./phases.ts";
import { copyPosition, type Position } from "./position.ts";
import { isRefusal } from "./refusal.ts";

/** A copy of a position that older code stored, with the default of each field that it lacks. */
export function withNewFields({ spec }: Game, stored: Position): Position {
  const position = copyPosition(stored);
  fillDefaults(spec.shape, position.state);
  return position;
}

/**
 * Runs a game's `migrate` on a position, and gives the origin that starts from the result. Since
 * the result is stored, a replay never needs the old rules, or the old `migrate`.
 */
export function migratedOrigin(game: Game, { seed, terms }: Origin, last: Position): Origin {
  const { version, definition } = game;
  const start = { ...withNewFields(game, last), version, nextVersion: version, undo: null };
  const { state } = start;
  definition.migrate?.({
    state,
    rules: copy(terms.rules),
    from: last.version,
    chance: seededChance(),
  });
  state.step = last.state.step;
  return { seed, terms, version, coverage: coverageOf(game), start };
}

/** Drops each sealed choice that the rules no longer offer, so that its seat is asked again. */
export function dropIllegalChoices(draft: Draft): void {
  draft.position.holders.forEach((holder, seat) => {
    if (!holder?.choice) return;
    const { sealed, offers } = currentPhase(draft);
    const offered = sealed && offers ? listOffers(offers(forSeat(readingOf(draft), seat))) : [];
    if (isRefusal(validateMove(offered, holder.choice.name, holder.choice.args)))
      holder.choice = null;
  });
}
