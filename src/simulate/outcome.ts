import { type BotMatch, playMatch } from "../bots/play.ts";
import type { Step } from "../engine/advance.ts";
import { positions } from "../engine/offers.ts";
import type { Spec } from "../engine/spec.ts";

/** What a score means: the game's final score, or a mean of points or chips for each round. */
export type Measure = "score" | "score a round" | "chips a round";

/** How one match of a simulation came out. */
export interface Outcome {
  winners: number[];
  /** By seat. */
  scores: number[] | undefined;
  measure: Measure;
  ending: string;
  moves: number;
  rounds: number;
}

/** Plays a match between bots. If it stops at the round limit, whoever is ahead wins. */
export async function outcomeOf<S extends Spec>(
  config: Omit<BotMatch<S>, "onStep"> & { seats: number },
  onStep: (step: Step) => void,
): Promise<Outcome> {
  const zeros = () => Array<number>(config.seats).fill(0);
  const add = (totals: number[], seat: number, amount: number) => {
    totals[seat] = (totals[seat] ?? 0) + amount;
  };
  const [chips, points, roundsWon] = [zeros(), zeros(), zeros()];
  let [moves, rounds, scored] = [0, 0, false];
  const { result, state } = await playMatch({
    ...config,
    onStep(_, step, input) {
      onStep(step);
      if (input.type === "move") moves++;
      for (const { kind, seat, amount } of step.payments) {
        if (kind === "result") add(chips, seat, amount);
      }
      // One input can end several rounds, if nobody has a move to make in them.
      for (const { event } of step.events) {
        if (event.type !== "roundOver") continue;
        const { winners, scores } = event as { winners: number[]; scores?: number[] };
        rounds++;
        scored ||= scores !== undefined;
        for (const seat of winners) add(roundsWon, seat, 1);
        for (const [seat, score] of scores?.entries() ?? []) add(points, seat, score);
      }
    },
  });

  const cash = config.game.definition.buyIn !== undefined;
  const totals = cash ? chips : scored ? points : undefined;
  const perRound = totals?.map((total) => total / Math.max(1, rounds));
  const standing = totals ?? roundsWon;
  const ahead = positions(standing, (total) => total === Math.max(...standing));
  return {
    winners: result?.winners ?? (ahead.length < config.seats ? ahead : []),
    scores: result && !cash ? result.scores : perRound,
    measure: cash ? "chips a round" : result ? "score" : "score a round",
    ending: result ? state.ending : "stopped",
    moves,
    rounds: result ? state.round : rounds,
  };
}
