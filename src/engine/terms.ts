import { z } from "zod";
import { cached } from "../state/cached.ts";
import type { Game } from "./definition.ts";
import type { RulesOf, Spec } from "./spec.ts";

/** A match's settings. They are public, and fixed when it is created. */
export interface Terms<S extends Spec = Spec> {
  /** The game's rule options. */
  rules: RulesOf<S>;
  /** How many seats the match has. */
  seats: number;
  /** How many of the seats bots fill. */
  bots: number;
  /**
   * The time for each turn, where 0 means no clock. An hour or more makes the match slow. The
   * default is the game's `clock`, or else 0.
   */
  turnSeconds: number;
  /**
   * Extra time that each seat can spend over the whole match. The default is that of the game's
   * `clock` if `turnSeconds` is not given, or else 0.
   *
   * What a turn takes beyond `turnSeconds` comes out of this time bank, but only when the seat
   * itself ends the turn. A turn that somebody else withdraws, as by taking a move back, costs
   * nothing.
   */
  bankSeconds: number;
  /**
   * How long until an away user loses their seat, or until a match in which no user acts is
   * abandoned. The default is ten times the sum of `turnSeconds` and `bankSeconds`, and at least 30
   * minutes. With no clock it is 30 days.
   *
   * A match is never abandoned before a deadline that it has announced. In a match with stakes and
   * no clock, whoever has owed a move for this long loses to the other seats, bots included. The
   * stakes go back only if every seat owes a move.
   *
   * At a cash table with no clock, a player who stalls is warned with the event `warned`, and then
   * has 30 seconds. The warning comes after five minutes if other people are at the table, or after
   * 15 seconds once one of them has asked to leave. No such wait is longer than `idleSeconds`.
   */
  idleSeconds: number;
  /** Multiplies pauses and bots' delays. It is 1 by default and at most 10, and 0 removes them. */
  pace: number;
  /**
   * Present if play starts when the host says so, with however many have sat down. The match has
   * the game's greatest number of seats by default. At the start the free seats are dropped, and a
   * player from the end may move into a gap, so the rules always see a full table.
   */
  start?: "host";
  /** Present if the result counts for ratings. */
  rated?: true;
}

/** The terms that a match's creator gives. Each one that is left out gets its default. */
export type TermsOptions<S extends Spec = Spec> = Partial<Omit<Terms, "rules">> & {
  rules?: Partial<RulesOf<S>>;
};

/** Thrown for invalid options. The message names each field and what is wrong with it. */
export class OptionsError extends Error {
  override name = "OptionsError";

  /** The first field that is wrong. */
  get field(): string {
    return this.message.split(":")[0] as string;
  }
}

/** Parses untrusted options with a zod schema. Throws an `OptionsError` if they are invalid. */
export function parseOptions<Schema extends z.ZodType>(
  schema: Schema,
  given: unknown,
): z.output<Schema> {
  const parsed = schema.safeParse(given);
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues.slice(0, 5).map((issue) => {
    const unknown = issue.code === "unrecognized_keys";
    const field = [...issue.path, ...(unknown ? issue.keys.slice(0, 1) : [])].join(".");
    return `${field.slice(0, 80) || "options"}: ${unknown ? "no such option" : issue.message}`;
  });
  throw new OptionsError(problems.join("; "));
}

const DAY_SECONDS = 86_400;
const SLOW_TURN_SECONDS = 3600;
const MIN_IDLE_SECONDS = 1800;
/** It is also the longest time that a creator can name. */
export const UNTIMED_IDLE_SECONDS = 30 * DAY_SECONDS;

/** The terms that a game's matches can be asked for. */
const termsSchema = cached(({ seats, rules }: Spec) => {
  const seconds = z.number().min(0).max(UNTIMED_IDLE_SECONDS);
  return z.strictObject({
    rules: rules.prefault({}),
    seats: z.int().min(seats.min).max(seats.max).optional(),
    bots: z.int().min(0).default(0),
    turnSeconds: seconds.optional(),
    bankSeconds: seconds.optional(),
    idleSeconds: seconds.positive().optional(),
    pace: z.number().min(0).max(10).default(1),
    start: z.literal("host").optional(),
    rated: z.boolean().optional(),
  });
});

/** Whether turns are so long that being offline between them is normal. */
export const isSlow = ({ turnSeconds }: Pick<Terms, "turnSeconds">): boolean =>
  turnSeconds >= SLOW_TURN_SECONDS;

/** The `idleSeconds` of a match whose creator names none. */
export const usualIdleSeconds = (turnSeconds: number, bankSeconds: number): number =>
  turnSeconds > 0
    ? Math.max(MIN_IDLE_SECONDS, 10 * (turnSeconds + bankSeconds))
    : UNTIMED_IDLE_SECONDS;

/** Validates the terms that were asked for and adds the defaults. Throws an `OptionsError`. */
export function resolveTerms<S extends Spec>(game: Game<S>, asked: unknown): Terms<S> {
  const { rules, bots, pace, start, rated, ...times } = parseOptions(termsSchema(game.spec), asked);
  const seats = times.seats ?? game.spec.seats[start ? "max" : "default"];
  if (bots > seats) throw new OptionsError(`bots: there are only ${seats} seats`);
  if (rated && game.spec.joining !== "before-start") {
    throw new OptionsError("rated: a table that people join and leave has no result to rate");
  }
  if (rated && seats < 2) throw new OptionsError("seats: rated play needs two or more");
  if (rated && bots > 0) throw new OptionsError("bots: a match with bots is not rated");
  if (start && bots === seats) throw new OptionsError("start: bots alone have no host");
  const usual = times.turnSeconds === undefined ? game.definition.clock : undefined;
  const turnSeconds = times.turnSeconds ?? usual?.turnSeconds ?? 0;
  const bankSeconds = times.bankSeconds ?? usual?.bankSeconds ?? 0;
  if (bankSeconds > 0 && turnSeconds === 0) {
    throw new OptionsError("bankSeconds: a time bank needs turnSeconds");
  }
  const idleSeconds = times.idleSeconds ?? usualIdleSeconds(turnSeconds, bankSeconds);
  // Round-trip through JSON, so that the rules are the same now as when read from the store.
  const stored = JSON.parse(JSON.stringify(rules));
  const terms = { rules: stored, seats, bots, turnSeconds, bankSeconds, idleSeconds, pace };
  return { ...terms, ...(start && { start }), ...(rated && { rated }) };
}

const defaultRules = cached((spec: Spec): object => {
  const defaults = Object.entries(spec.rules.shape).map(([name, option]) => [
    name,
    z.safeParse(option, undefined).data,
  ]);
  return JSON.parse(JSON.stringify(Object.fromEntries(defaults)));
});

/** Adds to stored terms the default of each option that the game has gained since. */
export function withNewOptions<S extends Spec>(spec: S, terms: Terms<S>): Terms<S> {
  const usual = defaultRules(spec);
  const complete = Object.keys(usual).every((name) => name in terms.rules);
  return complete ? terms : { ...terms, rules: { ...usual, ...terms.rules } };
}
