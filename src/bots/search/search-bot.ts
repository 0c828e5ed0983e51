import { z } from "zod";
import type { Game, Sight } from "../../engine/definition.ts";
import { randomMove } from "../../engine/offers.ts";
import type { MoveOf, Spec } from "../../engine/spec.ts";
import { parseOptions } from "../../engine/terms.ts";
import type { Bot } from "../bot.ts";
import { isForced, withoutMoves } from "./candidates.ts";
import { locate, runJob } from "./pool.ts";
import { imagineOf } from "./worlds.ts";

/** Each level's limits for one move. A search stops at whichever it reaches first. */
export const LEVELS = {
  easy: { playouts: 30, milliseconds: 200 },
  normal: { playouts: 400, milliseconds: 500 },
  hard: { playouts: 4000, milliseconds: 1500 },
};

/** Moves that take back earlier ones. A search makes one only if nothing else is offered. */
export const UNDO_MOVES = ["undo", "cancel"];

/** How a search bot finds its game, and how hard it thinks. */
export interface SearchOptions {
  /** The file that exports the game, for a thread to load: `new URL("./rules.ts", import.meta.url)`. */
  module: URL | string;
  /** By default `normal`. Give either this or limits of your own. */
  level?: keyof typeof LEVELS;
  /** The most playouts for a move. With no time limit, the same chance gives the same move. */
  playouts?: number;
  /** The most time for a move. */
  milliseconds?: number;
  /** More moves to treat like `undo` and `cancel`: made only if nothing else is offered. */
  avoid?: readonly string[];
}

const OPTIONS = z
  .strictObject({
    module: z.union([z.instanceof(URL), z.url()], 'needs new URL("./rules.ts", import.meta.url)'),
    level: z.enum(["easy", "normal", "hard"]).optional(),
    playouts: z.int().positive().optional(),
    milliseconds: z.number().positive().optional(),
    avoid: z.array(z.string()).default([]),
  })
  .refine(({ level, playouts, milliseconds }) => !(level && (playouts ?? milliseconds)), {
    path: ["level"],
    error: "give a level or limits of your own, not both",
  });

/**
 * A bot for any game that defines `imagine`. In a worker thread, it plays out many matches that
 * agree with what its seat knows, and makes the move that did best.
 */
export function searchBot<S extends Spec>(game: Game<S>, options: SearchOptions): Bot<S> {
  imagineOf(game);
  const { level = "normal", playouts, milliseconds, ...given } = parseOptions(OPTIONS, options);
  const module = locate(given.module);
  const avoid = [...UNDO_MOVES, ...given.avoid];
  const limits =
    (playouts ?? milliseconds)
      ? { playouts: playouts ?? Infinity, milliseconds: milliseconds ?? Infinity }
      : LEVELS[level];
  return async (sight, chance) => {
    const offers = withoutMoves(sight.offers, avoid);
    if (isForced(offers)) return randomMove(offers, chance) as MoveOf<S>;
    const plan = { ...limits, avoid, seed: chance.int(2 ** 32) };
    const job = { module, id: game.spec.id, sight: sight as unknown as Sight, plan };
    return (await runJob(job)) as MoveOf<S>;
  };
}
