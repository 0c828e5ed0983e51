import type { Bot } from "../bots/bot.ts";
import type { Game } from "../engine/definition.ts";
import type { Spec } from "../engine/spec.ts";
import type { Export } from "../replay/exports.ts";

/** A game with all that a server adds to its rules. The class that `gameRoom` makes is one. */
export interface HostedGame<S extends Spec = Spec> {
  readonly game: Game<S>;
  /** By level. The first plays unless a match asks for another. */
  readonly bots: Record<string, Bot>;
  /** By name, for `GET /games/:game/:id/export/:name`. */
  readonly exports: Record<string, Export>;
}
