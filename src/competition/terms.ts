import type { Game } from "../engine/definition.ts";
import { OptionsError, resolveTerms, type Terms } from "../engine/terms.ts";
import { STRANGERS_CLOCK } from "../matchmaking/strangers.ts";
import { refused } from "../protocol/errors.ts";
import type { HostedGame } from "../runner/hosted-game.ts";

/** The terms that a studio can set for the matches of a rated queue or of a tournament. */
export interface QueueOptions {
  /** The rule options of each match. By default, the game's own. */
  rules?: object;
  /**
   * How many seats each match has. By default, the game's usual number, and at least two. A
   * tournament's matches always have two.
   */
  seats?: number;
  /**
   * The time for each turn, which cannot be 0. By default, the game's own, or 60 if it has no
   * clock.
   */
  turnSeconds?: number;
  /**
   * Extra time that each player can spend over the match. By default, the game's own, or 120 if
   * neither the game nor `turnSeconds` gives a clock.
   */
  bankSeconds?: number;
  /** Scales the game's pauses. 0 removes them. */
  pace?: number;
  /**
   * How long the players have to sit down before the match is abandoned. By default, 30 seconds in
   * the queue and 120 in a tournament, or half of `turnSeconds` if that is longer.
   */
  idleSeconds?: number;
}

const QUEUE_SIT_SECONDS = 30;

/** Whether strangers can be matched in a game, and be made to finish by its clock. */
const hasRatedPlay = ({ spec }: Game): boolean =>
  spec.turnBased && spec.joining === "before-start" && spec.seats.max >= 2;

/** The terms of a rated match among strangers. It always has a clock, so it always ends. */
export function ratedTerms(game: Game, asked: QueueOptions, sitSeconds: number): Terms {
  if (!hasRatedPlay(game)) throw refused("not-rated", { game: game.spec.id });
  const timed = asked.turnSeconds !== undefined || game.definition.clock?.turnSeconds;
  const seats = Math.max(2, game.spec.seats.default);
  const terms = resolveTerms(game, {
    seats,
    ...(!timed && STRANGERS_CLOCK),
    ...asked,
    rated: true,
  });
  if (terms.turnSeconds === 0) throw new OptionsError("turnSeconds: rated play needs a clock");
  if (terms.start) throw new OptionsError("start: a rated match starts when all have sat down");
  return {
    ...terms,
    idleSeconds: asked.idleSeconds ?? Math.max(sitSeconds, terms.turnSeconds / 2),
  };
}

/** The terms of each game that has a rated queue. Throws, naming the game, on any that are wrong. */
export function queueTermsOf(
  games: ReadonlyMap<string, HostedGame>,
  given: Record<string, QueueOptions | false> = {},
): Map<string, Terms> {
  const unknown = Object.keys(given).find((id) => !games.has(id));
  if (unknown) throw new TypeError(`rated.${unknown}: none of \`rooms\` hosts that game`);
  const all = new Map<string, Terms>();
  for (const [id, { game }] of games) {
    const asked = Object.hasOwn(given, id) ? given[id] : undefined;
    try {
      if (asked !== false) all.set(id, ratedTerms(game, asked ?? {}, QUEUE_SIT_SECONDS));
    } catch (error) {
      // A game that nobody asked a queue for simply has none.
      if (asked) throw new TypeError(`rated.${id}: ${(error as Error).message}`);
    }
  }
  return all;
}
