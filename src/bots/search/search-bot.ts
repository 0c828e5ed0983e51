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
  /**
   * The file that exports the game, for a worker thread to load, such as
   * `new URL("./rules.ts", import.meta.url)`. If a `.ts` file is not there, the `.js` file beside
   * it is used. A server that is bundled into one file has no such module, so it cannot use a
   * search bot.
   */
  module: URL | string;
  /**
   * How long to search for a move: `easy` is 30 playouts or 200 ms, `normal` is 400 or 500 ms, and
   * `hard` is 4,000 or 1,500 ms, whichever limit comes first. The default is `normal`. Give either
   * a level or limits of your own.
   */
  level?: keyof typeof LEVELS;
  /** The most playouts for a move. With no time limit, the same chance gives the same move. */
  playouts?: number;
  /** The most time for a move. */
  milliseconds?: number;
  /**
   * Moves that only take back earlier ones, beside `undo` and `cancel`. The bot makes one only if
   * nothing else is offered.
   */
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
 * Makes a bot for any game that defines `imagine`. It uses information-set Monte Carlo tree search:
 * each playout imagines a state that agrees with what the seat knows, plays on to the end of the
 * round, and credits the moves that it tried.
 *
 * How it chooses:
 *
 * - Each seat's decisions are told apart by that seat's view and events, so imagined opponents do
 *   not see the bot's cards or its sealed choice.
 * - A round is worth a seat's lead in `scores`, or in chips at a cash table. With neither, it is
 *   worth a win. At the end of a game, winning counts as well. A playout that reaches 500 steps is
 *   a draw.
 * - A large offer is sampled. The search starts with about 64 moves, which include both ends of a
 *   range, and adds more as it goes on.
 *
 * Its limits:
 *
 * - Playouts are random beyond the tree, so in a long round rules of thumb often play better.
 * - It sees no further than the end of the round, and takes no actions. It does answer out of turn,
 *   and expects such answers before the seat in turn moves on.
 * - It infers nothing from how others have played, unless `imagine` does, and it does not set out
 *   to bluff or to mix its moves.
 * - It searches by the newest version of the rules.
 *
 * Searches share a pool of one to four threads, which is one fewer than there are cores. On Linux
 * they run at low priority. A thread starts at the first search, which waits while it loads, and it
 * does not keep the process alive. Time in the queue comes out of a move's budget, down to a tenth
 * of it. Threads load TypeScript through `tsx`, with the `tsconfig.json` of the working directory.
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
