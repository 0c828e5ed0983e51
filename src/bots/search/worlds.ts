import type { Chance } from "../../engine/chance.ts";
import type { Game, Sight } from "../../engine/definition.ts";
import { Match } from "../../engine/match.ts";
import type { Position } from "../../engine/position.ts";
import { copy } from "../../state/plain.ts";

/** Throws unless a game can be searched, and gives its way to imagine a state. */
export function imagineOf({ spec, definition }: Game): NonNullable<Game["definition"]["imagine"]> {
  if (definition.imagine) return definition.imagine;
  throw new TypeError(`The game "${spec.id}" cannot be searched: its rules have no "imagine"`);
}

/**
 * Gives a function that makes up a match that a seat could be in, from its sight alone. Sealed
 * choices that others have made are open again there.
 */
export function worldsOf(game: Game, sight: Sight, chance: Chance): () => Match {
  const imagine = imagineOf(game);
  const { spec, definition, version } = game;
  const { seats } = sight.view;
  const clocks = { turnSeconds: 0, bankSeconds: 0, idleSeconds: 1, pace: 0 };
  const terms = { rules: sight.rules, seats: seats.length, bots: seats.length, ...clocks };
  const origin = { seed: 0, terms, version };

  // Rules that do nothing seat the placeholders, and leave a round open.
  const idle = { phases: { [spec.phases[0] as string]: { pause: 1 } } };
  const seating = new Match({ ...game, definition: idle }, origin);
  seating.apply({ type: "bots" });
  const holders = seating.position.holders.map((holder, seat) => {
    const status = seats[seat]?.status;
    const inRound = status === "playing" || spec.joining !== "between-rounds";
    return holder && status !== "empty" ? { ...holder, inRound } : null;
  });
  const position: Position = { ...seating.position, holders };

  // No bank, undo or history: a playout needs none of them.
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
