import { randomBytes } from "node:crypto";
import { z } from "zod";
import type { Game } from "../../engine/definition.ts";
import { OptionsError, parseOptions } from "../../engine/terms.ts";
import type { Services } from "../../process/services.ts";
import type { Format, Setup } from "../../protocol/competition.ts";
import { addTournament, tournamentBy } from "../../store/tournaments.ts";
import { type QueueOptions, ratedTerms } from "../terms.ts";
import { transact } from "../transaction.ts";

const MAX_PLAYERS = 512;
const SIT_SECONDS = 120;

const players = z.int().min(2).max(MAX_PLAYERS);
const chips = z.int().min(0).max(1e9).default(0);
const line = (max: number) =>
  z
    .string()
    .trim()
    .min(1)
    .max(max)
    // As a `regex`, it would reach the OpenAPI document with its flag as part of the pattern.
    .refine((text) => !/\p{Cc}/u.test(text), "must be one line of text");

/** The body of `POST /admin/tournaments`. Its other fields are the terms of each match. */
export const tournamentSchema = z.looseObject({
  game: z.string().describe("The id of a game that two can play"),
  name: line(80).describe("The name that players see"),
  format: z.enum(["swiss", "knockout"]).describe("How players are paired"),
  key: line(256).optional().describe("The same key gives the same tournament"),
  startsAt: z
    .int()
    .min(0)
    .optional()
    .describe("When it starts, in epoch milliseconds. By default, when it is full"),
  minPlayers: players.default(2).describe("With fewer at `startsAt`, it is cancelled"),
  maxPlayers: players.default(64).describe("The most players who can enter"),
  rounds: z.int().min(1).max(30).optional().describe("How many rounds a Swiss tournament has"),
  fee: chips.describe("Chips that each entrant pays into the pool"),
  added: chips.describe("Chips that the house adds to the pool"),
  prizes: z
    .array(z.int().min(1))
    .refine((all) => all.reduce((sum, share) => sum + share, 0) === 100, "must add up to 100")
    .default([100])
    .describe("The percentage of the pool for each place"),
  spectatorDelay: z
    .number()
    .min(0)
    .max(3600)
    .default(0)
    .describe("Seconds that spectators are kept behind"),
});

/**
 * What `createTournament` takes. If the game is played for a stake, each match takes that stake as
 * well as the entry fee.
 */
export interface TournamentOrder extends Omit<QueueOptions, "seats"> {
  /** The id of a game that has turns and can be played at two fixed seats. */
  game: string;
  /** The name that players see, of up to 80 characters. */
  name: string;
  /**
   * How players are paired. In both formats they are seeded by their skill estimate `mu`.
   *
   * `swiss` pairs players who have equal points, and lets two meet again only as a last resort. A
   * win scores one point, and a draw or a void match scores half. A bye scores one point, and goes
   * to a player low in the standings who has not had one. A player who does not sit down loses and
   * is withdrawn, but can enter again for the later rounds at no fee. Places go by points, then by
   * the opponents' points (Buchholz), then by the points of the opponents beaten plus half of those
   * drawn with (Sonneborn-Berger).
   *
   * `knockout` is a bracket in which the best seeds get the byes and meet last. A drawn or void
   * match is played again with the seats swapped, and after three draws the better seed goes
   * through. A player who does not sit down is out. Places go by the number of rounds won.
   */
  format: Format;
  /** Makes the call safe to repeat: the same key gives the same tournament. */
  key?: string;
  /**
   * When it starts, in epoch milliseconds. With fewer than `minPlayers` by then, it is cancelled.
   * By default it starts when it is full.
   */
  startsAt?: number;
  /** The fewest players with whom it starts. By default, 2. */
  minPlayers?: number;
  /** The most players who can enter, up to 512. By default, 64. */
  maxPlayers?: number;
  /**
   * How many rounds a Swiss tournament has, up to 30. By default, the base-2 logarithm of the
   * number of players, rounded up. It is lowered if there are too few players for it.
   */
  rounds?: number;
  /**
   * The chips that each entrant pays into the prize pool. By default, 0. Fees and prizes are in the
   * ledger, with the tournament's id as their `match`, and a fee counts as chips at a table until
   * the end. A player who withdraws, or is banned or erased, before the start gets it back.
   */
  fee?: number;
  /** The chips that the house adds to the prize pool. By default, 0. */
  added?: number;
  /**
   * The percentage of the pool for each place, which must add up to 100. By default, `[100]`.
   * Players who tie share their places' prizes. A player wins nothing if they withdrew without ever
   * sitting down, or were banned or erased. If nobody sat down at all, the fees go back.
   */
  prizes?: number[];
  /** How many seconds spectators are kept behind in each match. By default, 0. */
  spectatorDelay?: number;
}

function readOrder(game: Game, given: TournamentOrder) {
  const { game: _, key, rounds, ...rest } = parseOptions(tournamentSchema, given);
  const { name, format, startsAt = null, minPlayers, maxPlayers, ...more } = rest;
  const { fee, added, prizes, spectatorDelay, ...asked } = more;
  const problem =
    (minPlayers > maxPlayers && "minPlayers: is above maxPlayers") ||
    (rounds && format !== "swiss" && "rounds: a knockout's follow from its players") ||
    (game.spec.seats.min > 2 && "game: a tournament needs a game that two can play") ||
    ((asked.seats ?? 2) !== 2 && "seats: a tournament's matches have two");
  if (problem) throw new OptionsError(problem);
  const terms = ratedTerms(game, { ...asked, seats: 2 }, SIT_SECONDS);
  const field = { name, format, startsAt, minPlayers, maxPlayers };
  const setup: Setup = { ...field, fee, added, prizes, terms, spectatorDelay };
  return { setup, alias: key ?? null, rounds: rounds ?? null };
}

/** Stores a tournament, unless one has the order's key. Gives its id. */
export async function createTournament(services: Services, game: Game, given: TournamentOrder) {
  const { setup, alias, rounds } = readOrder(game, given);
  const now = services.clock.now();
  return transact(services, async ({ db }) => {
    const earlier = alias && (await tournamentBy(db, "alias", alias));
    if (earlier) return earlier.id;
    if ((setup.startsAt ?? now) < now) {
      throw new OptionsError("startsAt: has passed. It is in epoch milliseconds");
    }
    // It starts with the time, so that ids sort by age.
    const id = `t_${now.toString(36)}${randomBytes(5).toString("hex")}`;
    const counts = { round: 0, rounds, players: 0, bills: 0 };
    const row = { id, game: game.spec.id, alias, setup: JSON.stringify(setup), ...counts };
    await addTournament(db, { ...row, status: "open", due: setup.startsAt });
    return id;
  });
}
