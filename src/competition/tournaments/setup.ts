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
    .regex(/^\P{Cc}*$/u, "must be one line of text");

/** The body of `POST /admin/tournaments`. Its other fields are the terms of each match. */
export const tournamentSchema = z.looseObject({
  game: z.string(),
  name: line(80),
  format: z.enum(["swiss", "knockout"]),
  key: line(256).optional().describe("The same key gives the same tournament"),
  startsAt: z
    .int()
    .min(0)
    .optional()
    .describe("In epoch milliseconds. By default, when it is full"),
  minPlayers: players.default(2),
  maxPlayers: players.default(64),
  rounds: z.int().min(1).max(30).optional().describe("Swiss only"),
  fee: chips,
  added: chips.describe("Chips that the house adds to the pool"),
  prizes: z
    .array(z.int().min(1))
    .refine((all) => all.reduce((sum, share) => sum + share, 0) === 100, "must add up to 100")
    .default([100])
    .describe("The percentage of the pool for each place"),
  spectatorDelay: z.number().min(0).max(3600).default(0),
});

/** What `createTournament` takes. */
export interface TournamentOrder extends Omit<QueueOptions, "seats"> {
  game: string;
  name: string;
  format: Format;
  key?: string;
  startsAt?: number;
  minPlayers?: number;
  maxPlayers?: number;
  rounds?: number;
  fee?: number;
  added?: number;
  prizes?: number[];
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
