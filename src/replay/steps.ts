import type { Step } from "../engine/advance.ts";
import { randomSeed } from "../engine/chance.ts";
import type { Game } from "../engine/definition.ts";
import type { Input, InputStamp } from "../engine/input.ts";
import { Match, type Origin } from "../engine/match.ts";
import { withNewFields } from "../engine/migration.ts";
import { isRefusal, type Refusal } from "../engine/refusal.ts";
import type { Receipt } from "../protocol/ledger.ts";
import { UNCHECKED } from "../store/erasure.ts";
import type { Entry } from "../store/write.ts";

/** The running rules do not give a match as it was played: they have changed, or its log is damaged. */
export class ReplayError extends Error {
  override name = "ReplayError";
  /** The first step that is wrong, if that is known. */
  step: number | undefined = undefined;

  constructor(
    match: string,
    /** It never holds a secret. Only the `cause` could. */
    readonly problem: string,
    cause?: unknown,
  ) {
    super(`Match ${match} does not replay: ${problem}`, { cause });
  }

  static atStep(match: string, step: number, problem: string, cause?: unknown): ReplayError {
    return Object.assign(new ReplayError(match, `step ${step} ${problem}`, cause), { step });
  }
}

/** A match that uses a newer version of its game than this server has. Its log is sound. */
export class NewerRulesError extends ReplayError {
  constructor(match: string) {
    super(match, "it is played by newer rules than this server has");
  }
}

/** A match as it stood after one step. Nothing changes it afterwards. */
export interface Revision {
  match: Match;
  /** Absent for a match at its start, or as a snapshot gave it. */
  step?: Step;
  /** When that step was made, by the wall clock. */
  at: number;
  /** By user, for those whom the step paid out. Only the runner that stored it has them. */
  receipts?: Record<string, Receipt> | undefined;
}

/** A new step, with its row for the log. */
export interface Played {
  revision: Revision & { step: Step };
  entry: Entry;
}

/** An input as the log holds it. */
type StoredInput = Input & { seed?: string; turnBase?: number };

/**
 * Plays a new input on a fork of a match. An input that draws gets a new seed, which is stored with
 * it. So no copy of the database foretells a later draw, and a restored match deals other cards.
 */
export function playInput(
  id: string,
  before: Match,
  input: Input,
  { at, time, connected, turnBase }: InputStamp & { at: number },
): Played | Refusal {
  const match = before.fork();
  let seed: string | undefined;
  const newSeed = () => (seed = randomSeed());
  const step = match.apply(input, { time, connected, turnBase, seed: newSeed });
  if (isRefusal(step)) return step;
  const stored: StoredInput =
    seed === undefined && turnBase === undefined ? input : { ...input, seed, turnBase };
  const entry = {
    match: id,
    step: step.step,
    input: JSON.stringify(stored),
    at,
    time: match.time,
    connected,
    checksum: match.checksum,
  };
  return { revision: { match, step, at, receipts: undefined }, entry };
}

/** Replays one stored input on a fork of a match, and checks the result against its checksum. */
export function replayEntry(before: Match, entry: Entry): Revision {
  const number = before.state.step + 1;
  const failure = (problem: string, cause?: unknown) =>
    ReplayError.atStep(entry.match, number, problem, cause);
  if (entry.step !== number) throw failure("is missing");
  const match = before.fork();
  let input: StoredInput;
  let step: Step | Refusal;
  try {
    input = JSON.parse(entry.input);
    const { time, connected } = entry;
    step = match.apply(input, { time, connected, seed: input.seed, turnBase: input.turnBase });
  } catch (error) {
    throw failure("cannot be played", error);
  }
  if (input.type === "upgrade" && input.version > match.game.version) {
    throw new NewerRulesError(entry.match);
  }
  // The refusal's own words could list the offers of a seat, which are not for everyone.
  if (isRefusal(step)) throw failure("is not legal");
  if (match.checksum !== entry.checksum && entry.checksum !== UNCHECKED) {
    throw failure("gives another state than it did");
  }
  return { match, step, at: entry.at };
}

/**
 * A stored match before any input, and where its replay starts. Those differ once it has been
 * migrated, since the steps before that need rules that are gone.
 */
export function beginningOf(id: string, game: Game, json: string): { empty: Match; start: Match } {
  let empty: Match;
  let start: Match;
  try {
    const origin: Origin = JSON.parse(json);
    empty = new Match(game, origin);
    start = origin.start ? new Match(game, origin, withNewFields(game, origin.start)) : empty;
  } catch (error) {
    throw new ReplayError(id, "its seed and terms cannot be read", error);
  }
  if (empty.origin.version > game.version) throw new NewerRulesError(id);
  return { empty, start };
}
