import type { Chance } from "../../engine/chance.ts";
import type { Game, Sight } from "../../engine/definition.ts";
import { Match } from "../../engine/match.ts";
import type { Position } from "../../engine/position.ts";
import { copy } from "../../state/plain.ts";

/** A game's `imagine` function. Throws if it has none, since a search needs it. */
export function imagineOf({ spec, definition }: Game): NonNullable<Game["definition"]["imagine"]> {
  if (definition.imagine) return definition.imagine;
  throw new TypeError(`The game "${spec.id}" cannot be searched: its rules have no "imagine"`);
}

/**
 * Returns a function that makes a random match that agrees with a seat's sight. The sight does not
 * show other seats' sealed choices, so those seats choose again.
 */
export function matchSampler(game: Game, sight: Sight, chance: Chance): () => Match {
  const imagine = imagineOf(game);
  const { spec, definition, version } = game;
  const { seats } = sight.view;
  const clocks = { turnSeconds: 0, bankSeconds: 0, idleSeconds: 1, pace: 0 };
  const terms = { rules: sight.rules, seats: seats.length, bots: seats.length, ...clocks };
  const origin = { seed: 0, terms, version };

  // Seat bots under rules that only pause, to get a position with holders and an open round.
  const idle = { phases: { [spec.phases[0] as string]: { pause: 1 } } };
  const seating = new Match({ ...game, definition: idle }, origin);
  seating.apply({ type: "bots" });
  const holders = seating.position.holders.map((holder, seat) => {
    const status = seats[seat]?.status;
    const inRound = status === "playing" || spec.joining !== "between-rounds";
    return holder && status !== "empty" ? { ...holder, inRound } : null;
  });
  const position: Position = { ...seating.position, holders };

  // Leave out chips, undo and the event history, which a playout does not need.
  const { buyIn, stake, undo, imagine: _, ...rules } = definition;
  const harness = { unchecked: true, rig: () => chance };
  const start = new Match({ ...game, definition: rules }, origin, position, harness);
  return () => {
    const match = start.fork();
    const imagined = imagine({ ...sight, view: copy(sight.view) }, chance);
    match.arrange((state) => Object.assign(state, imagined));
    return match;
  };
}
