import { z } from "zod";
import { type Bot, randomBot } from "../bots/bot.ts";
import type { Step } from "../engine/advance.ts";
import type { Seed } from "../engine/chance.ts";
import type { Game } from "../engine/definition.ts";
import type { EventOf } from "../engine/events.ts";
import type { RulesOf, Spec } from "../engine/spec.ts";
import { OptionsError, parseOptions, resolveTerms } from "../engine/terms.ts";
import { outcomeOf } from "./outcome.ts";
import { ranked, type Simulation, summarize, type Trial } from "./report.ts";

/** A game with its bots by name. A class from `gameRoom` is one. */
export interface Simulated<S extends Spec = Spec> {
  readonly game: Game<S>;
  readonly bots?: Readonly<Record<string, Bot<NoInfer<S>>>> | Readonly<Record<string, Bot>>;
}

/** The options of `simulate`. Each has a default. */
export interface SimulateOptions<S extends Spec = Spec> {
  /** How many matches to play. The default is 1,000. */
  matches?: number;
  /**
   * The name of a bot for each seat. The last name fills any seats that remain. The default is the
   * room's first bot and `random`.
   */
  bots?: readonly string[];
  /** By default as many as `bots` names, or the game's default if that is more. */
  seats?: number;
  /** The rule options of every match. */
  rules?: Partial<RulesOf<S>>;
  /**
   * The default is 1. Match `n`, counted from 0, has the seed `SEED/n`, with which `playMatch` can
   * play it again. A run repeats exactly, unless a bot has a time limit.
   */
  seed?: Seed;
  /**
   * Stops each match after this many rounds, and whoever is ahead then wins it. The default is 100
   * for a table, which has no end.
   */
  rounds?: number;
  /** Whether the bots move one seat on for each match. By default they do. */
  rotate?: boolean;
  /**
   * The name to count an event under, or nothing to leave it out. By default an event is counted
   * under its type. It is given private events too.
   */
  countAs?(event: EventOf<S>): string | undefined;
  /** Called after each match. */
  onProgress?(done: number, total: number): void;
}

const TABLE_ROUNDS = 100;

const OPTIONS = z.strictObject({
  matches: z.int().positive().default(1000),
  bots: z.array(z.string()).min(1).optional(),
  seed: z.union([z.string(), z.number()]).default(1),
  rounds: z.int().positive().optional(),
  rotate: z.boolean().default(true),
});

function lineupOf(names: readonly string[], known: string[], seats: number): string[] {
  const unknownBot = names.find((name) => !known.includes(name));
  if (unknownBot !== undefined) {
    throw new OptionsError(`bots: there is no "${unknownBot}". Choose from ${known.join(", ")}`);
  }
  if (names.length > seats) throw new OptionsError(`bots: there are only ${seats} seats`);
  return Array.from({ length: seats }, (_, seat) => names[seat] ?? (names.at(-1) as string));
}

/** Up to this share of matches, a win by different bots is taken for a tie rather than a team. */
const MIXED_WIN_SHARE = 0.2;

function teamWarnings(played: readonly Trial[]): string[] {
  const mixed = played.filter(
    ({ winners, lineup }) => new Set(winners.map((seat) => lineup[seat])).size > 1,
  ).length;
  if (mixed <= played.length * MIXED_WIN_SHARE) return [];
  return [
    `In ${mixed} of ${played.length} matches different bots won together, and each counts the win. ` +
      "To compare bots in a team game, name one for every seat so that each team has one bot, " +
      "such as a,b,a,b. Turn rotation off unless the teams alternate.",
  ];
}

function actionWarnings({ actions }: Spec): string[] {
  if (actions.length === 0) return [];
  return [
    `Bots never take actions, so these matches had none of: ${actions.join(", ")}. ` +
      "For bots to answer out of turn, offer moves to the seats that a phase names in `mayAnswer`.",
  ];
}

/**
 * Plays many seeded matches between bots, with no server. It takes a room class, or
 * `{ game, bots }`, and throws an error that names any invalid option.
 *
 * Bots never take actions, so for a game that declares any, the result's `warnings` says so. They
 * do answer in a phase with `mayAnswer`. It also warns if different bots often win together, as
 * teammates do, because their win rates then say little.
 */
export async function simulate<S extends Spec>(
  { game, bots: own = {} }: Simulated<S>,
  { seats: askedSeats, rules: askedRules, countAs, onProgress, ...rest }: SimulateOptions<S> = {},
): Promise<Simulation> {
  const { spec } = game;
  if (!spec.turnBased) throw new OptionsError(`"${spec.id}" has no turns, so bots cannot play it`);
  const { matches, seed, rotate, ...asked } = parseOptions(OPTIONS, rest);
  const named = Math.min(spec.seats.max, Math.max(spec.seats.default, asked.bots?.length ?? 0));
  const { seats, rules } = resolveTerms(game, { seats: askedSeats ?? named, rules: askedRules });
  const bots = { ...own, random: own.random ?? randomBot } as Record<string, Bot<S>>;
  const known = Object.keys(bots);
  const names = asked.bots ?? [known[0] as string, "random"].slice(0, seats);
  const first = lineupOf(names, known, seats);
  const rounds = asked.rounds ?? (spec.joining === "before-start" ? undefined : TABLE_ROUNDS);

  const events = new Map<string, number>();
  const count = (step: Step) => {
    for (const { event } of step.events) {
      const name = countAs ? countAs(event as EventOf<S>) : (event.type as string);
      if (name !== undefined) events.set(name, (events.get(name) ?? 0) + 1);
    }
  };
  const played: Trial[] = [];
  for (let index = 0; index < matches; index++) {
    const shift = rotate ? index % seats : 0;
    const lineup = [...first.slice(seats - shift), ...first.slice(0, seats - shift)];
    const config = { game, seats, rules: askedRules, rounds, seed: `${seed}/${index}` };
    try {
      const seated = lineup.map((name) => bots[name] as Bot<S>);
      played.push({ ...(await outcomeOf({ ...config, bots: seated }, count)), lineup });
    } catch (cause) {
      const which = `The match with the seed "${config.seed}" and the bots ${lineup.join(", ")}`;
      throw new Error(`${which} failed: ${(cause as Error)?.message ?? cause}`, { cause });
    }
    onProgress?.(index + 1, matches);
  }
  const setting = { game: spec.id, matches, seed: String(seed), rules, rotated: rotate };
  const warnings = [...actionWarnings(spec), ...teamWarnings(played)];
  return { ...setting, ...summarize(played), events: ranked(events), warnings };
}
