import type { Step } from "../engine/advance.ts";
import { type Chance, seededChance } from "../engine/chance.ts";
import type { Game } from "../engine/definition.ts";
import type { ScheduledInput } from "../engine/due.ts";
import type { Input } from "../engine/input.ts";
import { Match, type MatchOptions } from "../engine/match.ts";
import type { Move } from "../engine/offers.ts";
import { isRefusal } from "../engine/refusal.ts";
import type { Spec } from "../engine/spec.ts";
import { type Bot, randomBot } from "./bot.ts";

/** The options of `playMatch`: those of a match, and the bots that play it. */
export interface BotMatch<S extends Spec = Spec> extends Omit<MatchOptions<S>, "bots"> {
  game: Game<S>;
  /** One for each seat. By default, random ones. */
  bots?: readonly Bot<NoInfer<S>>[];
  /** Stop after this many rounds. Needed for a table, which never ends by itself. */
  rounds?: number;
  /** Throw if the match takes more steps than this. By default 100,000. */
  maxSteps?: number;
  /** Called after each step. */
  onStep?(match: Match<S>, step: Step, input: Input): void;
}

/** Those who may answer go first, or the seat in turn would always move on before they could. */
export function nextToMove({ position: { holders } }: Pick<Match, "position">): number | undefined {
  const answering = holders.findIndex((holder) => holder?.turn?.answerTime !== undefined);
  const seat = answering < 0 ? holders.findIndex((holder) => holder?.turn) : answering;
  return seat < 0 ? undefined : seat;
}

/** Plays a match to its end with no server, and returns it. A seed fixes the bots' chance too. */
export async function playMatch<S extends Spec>(config: BotMatch<S>): Promise<Match<S>> {
  const { game, bots, rounds = Infinity, maxSteps = 100_000, onStep, ...options } = config;
  const seats = options.seats ?? bots?.length ?? game.spec.seats.default;
  const match = Match.create(game, { ...options, seats, bots: seats } as MatchOptions<S>);
  const chances = match.state.seats.map(({ seat }) => seededChance(`${seat}/${match.origin.seed}`));
  const nextInput = async (): Promise<ScheduledInput> => {
    const seat = nextToMove(match);
    if (seat === undefined) return match.due[0] as ScheduledInput;
    const move = await (bots?.[seat] ?? randomBot)(match.sight(seat), chances[seat] as Chance);
    return { time: 0, input: { type: "move", seat, bot: true, ...(move as Move) } };
  };

  for (let roundsEnded = 0; !match.state.over && roundsEnded < rounds; ) {
    if (match.state.step >= maxSteps) throw new Error(`The match went past ${maxSteps} steps`);
    const { input, time } = await nextInput();
    const step = match.apply(input, { time });
    if (isRefusal(step)) throw new Error(`${JSON.stringify(input)} was refused: ${step.message}`);
    if (step.roundOver) roundsEnded++;
    onStep?.(match, step, input);
  }
  return match;
}
