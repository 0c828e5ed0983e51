import { z } from "zod";
import type { Game } from "../engine/definition.ts";
import { OptionsError, parseOptions, resolveTerms, type Terms } from "../engine/terms.ts";
import { objectIfEmpty } from "../state/plain.ts";

/** The options of a match that its rules know nothing of. They are stored with it. */
export interface Hosting {
  private: boolean;
  /** Seconds that spectators are kept behind. */
  spectatorDelay: number;
  /** Which of the game's bots play. By default, the first. */
  level?: string | undefined;
  /** For a table that its host starts: a short code that joins it, as its id does. */
  code?: string | undefined;
  /** The match that this one is the rematch of. */
  rematchOf?: string | undefined;
  /** The tournament that it is part of. */
  tournament?: string | undefined;
}

const joinFields = {
  watch: z.boolean().optional().describe("Take no seat, even if you hold one"),
  rejoin: z
    .boolean()
    .optional()
    .describe("Go back to your seat, or else watch. Never take a new seat"),
  buyIn: z.int().positive().optional().describe("At a cash table, the chips to bring"),
  name: z.string().optional().describe("For a join with no token, the new guest's name"),
  extra: z.unknown().optional().describe("Anything, for the room's own hooks"),
};

/**
 * Every kind of join takes these options, and refuses one that it does not know. Seats fill from
 * the lowest number, in the order in which clients connect. A player whose name looks like
 * another's in that match, or like a bot's, gets a number, as in "Sam (2)".
 */
export const joinSchema = z.strictObject(joinFields);
/**
 * `create`, `joinOrCreate` and `join` also take these options, and any of the match's terms. Of the
 * terms, `bots` is 0 and `pace` is 1 (at most 10) by default, and `rules`, `seats` and the clock
 * are the game's own. If bots fill every seat, you watch, and they wait until you do.
 *
 * `joinOrCreate` and `join` look for a public match whose terms, `level` and `spectatorDelay` are
 * all those that the same call would have created. Someone else must be seated in it, and must be
 * connected unless the match is slow. If `joinOrCreate` creates a match for strangers, and neither
 * the game nor the call sets a clock, each turn gets 60 seconds and each seat a bank of 120.
 */
export const createSchema = z.looseObject({
  ...joinFields,
  private: z
    .boolean()
    .default(false)
    .describe("Keep the match out of listings and matchmaking. Its id is then the invitation"),
  spectatorDelay: z
    .number()
    .min(0)
    .max(3600)
    .default(0)
    .describe("How many seconds spectators are kept behind"),
  level: z.string().optional().describe("Which of the game's bots play. By default, the first"),
  key: z
    .string()
    .min(1)
    .max(256)
    .optional()
    .describe(
      "Everyone who gives the same key for a game sits at one private table, on the terms of whoever came first. Once that match is over, the key names a new one. Keep it as secret as the id",
    ),
});

/** The options that every kind of join takes. */
export type JoinOptions = z.output<typeof joinSchema>;

/** The options of `create`, sorted by whom they are for. */
export interface CreateOptions {
  terms: Terms;
  hosting: Hosting;
  join: JoinOptions;
  key: string | undefined;
  /** The terms that were named, and not left to their defaults. */
  named: (keyof Terms)[];
}

/** Colyseus passes on a body that it has not parsed as a stream or a blob, which has no options. */
function plainOptions(given: unknown): unknown {
  const unread = typeof given === "object" && given !== null && Symbol.toStringTag in given;
  if (unread) throw new OptionsError("options: must be sent as application/json");
  return objectIfEmpty(given ?? {});
}

/** Checks the options of `joinById`. Throws an `OptionsError`. */
export const readJoinOptions = (given: unknown): JoinOptions =>
  parseOptions(joinSchema, plainOptions(given));

/** Checks the options of `create` or `joinOrCreate`. Throws an `OptionsError`. */
export function readCreateOptions(game: Game, levels: string[], given: unknown): CreateOptions {
  const parsed = parseOptions(createSchema, plainOptions(given));
  const { watch, rejoin, buyIn, name, extra: _, ...rest } = parsed;
  const { private: hidden, spectatorDelay, level, key, ...asked } = rest;
  if (level !== undefined && !levels.includes(level)) {
    throw new OptionsError(`level: must be one of ${levels.join(", ")}`);
  }
  const terms = resolveTerms(game, { ...asked, rules: objectIfEmpty(asked.rules) });
  if (terms.bots > 0 && !game.spec.turnBased) {
    throw new OptionsError("bots: the server has none for a game without turns");
  }
  // Naming the first level asks for the same match as naming none.
  const ownLevel = level === levels[0] ? undefined : level;
  return {
    terms,
    hosting: { private: hidden || key !== undefined, spectatorDelay, level: ownLevel },
    key,
    join: { watch: watch || terms.bots === terms.seats, rejoin, buyIn, name },
    named: Object.keys(asked) as (keyof Terms)[],
  };
}
