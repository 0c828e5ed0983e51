import { type Bot, randomBot } from "../bots/bot.ts";
import type { Game } from "../engine/definition.ts";
import type { EventOf } from "../engine/events.ts";
import type { Spec, StateOf } from "../engine/spec.ts";
import type { Terms } from "../engine/terms.ts";
import type { Viewer } from "../state/classes.ts";
import { MatchRoom } from "./match-room.ts";

/** One step of a match, as the caller of an export saw it. */
export interface SeenStep<S extends Spec = Spec> {
  step: number;
  /** When it was made, in epoch milliseconds. */
  at: number;
  /** The seat that the caller held after it. */
  seat: Viewer;
  events: EventOf<S>[];
  /** The state after it, less what the caller could not see. */
  view(): StateOf<S>;
}

/** All that an export is made from. It holds nothing that the caller did not see. */
export interface MatchRecord<S extends Spec = Spec> {
  id: string;
  terms: Terms<S>;
  /** The request's query, such as `{ round: "3" }`. */
  query: Record<string, string>;
  steps: AsyncIterable<SeenStep<S>>;
}

/** A file format that a game's matches can be downloaded in. */
export interface Export<S extends Spec = Spec> {
  extension: string;
  contentType: string;
  /** Gives the file, or null if the record holds nothing of what was asked for. */
  write(record: MatchRecord<S>): Promise<string | null>;
}

/** What a room adds to its game. */
export interface RoomOptions<S extends Spec = Spec> {
  /** By level. The first plays unless a match asks for another. By default, a random bot. */
  bots?: Record<string, Bot<S>>;
  /** By name, for `GET /games/:game/:id/export/:name`. */
  exports?: Record<string, Export<S>>;
}

/** A Colyseus Room class that hosts one game. */
export interface GameRoomClass<S extends Spec = Spec> {
  new (): MatchRoom<S>;
  readonly game: Game<S>;
  readonly bots: Record<string, Bot>;
  readonly exports: Record<string, Export>;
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
