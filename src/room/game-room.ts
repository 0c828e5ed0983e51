import { type Bot, randomBot } from "../bots/bot.ts";
import type { Game } from "../engine/definition.ts";
import type { Spec } from "../engine/spec.ts";
import type { Export } from "../replay/exports.ts";
import type { HostedGame } from "../runner/hosted-game.ts";
import { MatchRoom } from "./match-room.ts";

/** What a room adds to its game. */
export interface RoomOptions<S extends Spec = Spec> {
  /** By level. The first plays unless a match asks for another. By default, a random bot. */
  bots?: Record<string, Bot<S>>;
  /** By name, for `GET /games/:game/:id/export/:name`. */
  exports?: Record<string, Export<S>>;
}

/** A Colyseus Room class that hosts one game. */
export interface GameRoomClass<S extends Spec = Spec> extends HostedGame<S> {
  new (): MatchRoom<S>;
}

/** Makes the Colyseus Room for a game. Extend it to override its hooks or to add messages. */
export function gameRoom<S extends Spec>(
  game: Game<S>,
  { bots, exports }: RoomOptions<NoInfer<S>> = {},
): GameRoomClass<S> {
  return class extends MatchRoom<S> {
    static readonly game = game;
    static readonly bots = (bots ?? { random: randomBot }) as unknown as Record<string, Bot>;
    static readonly exports = (exports ?? {}) as unknown as Record<string, Export>;
  };
}
