import type { Step } from "../../engine/advance.ts";
import { type Chance, seededChance } from "../../engine/chance.ts";
import type { Game } from "../../engine/definition.ts";
import type { Input, InputStamp } from "../../engine/input.ts";
import { Match, type Origin } from "../../engine/match.ts";
import type { Position } from "../../engine/position.ts";
import { isRefusal, type Refusal } from "../../engine/refusal.ts";
import type { Viewer } from "../../state/classes.ts";
import { copy } from "../../state/plain.ts";
import { thrown } from "./difference.ts";
import type { Subject } from "./options.ts";
import type { Finding } from "./report.ts";

/** An input as the log stores it. */
export interface Entry extends InputStamp {
  input: Input;
}

/** One step of a match, with the positions on each side of it. */
export interface Frame {
  entry: Entry;
  before: Position;
  after: Position;
  step: Step;
}

/** Looks at a match that was played, and says the first thing that is wrong with it. */
export type Check = (trace: Trace, subject: Subject) => Finding | undefined;

/** A match as it was played, step by step. */
export class Trace {
  readonly game: Game;
  readonly origin: Origin;
  readonly match: Match;
  readonly frames: Frame[] = [];
  /** The inputs of the frames, and then the one that threw, if one did. */
  readonly entries: Entry[] = [];
  /** What stopped the match. */
  fault: Finding | undefined;

  constructor(game: Game, origin: Origin) {
    this.game = game;
    this.origin = origin;
    this.match = this.at();
  }

  /** Plays some inputs, leaving out those that are refused. */
  static of(game: Game, origin: Origin, entries: readonly Entry[]): Trace {
    const trace = new Trace(game, origin);
    for (const entry of entries) if (!trace.fault) trace.add(entry);
    return trace;
  }

  /** Applies an input. If the rules throw, the error is kept in `fault`. */
  add(entry: Entry): Refusal | undefined {
    const before = this.match.position;
    try {
      const step = this.match.apply(entry.input, entry);
      if (isRefusal(step)) return step;
      this.frames.push({ entry, before, after: this.match.position, step });
    } catch (error) {
      const message = `The rules threw: ${thrown(error)}`;
      this.fault = { check: "runs", message, step: this.entries.length + 1 };
    }
    this.entries.push(entry);
    return undefined;
  }

  /** A separate match that stands at one of this one's positions, or at the start. */
  at(position?: Position, game = this.game): Match {
    return new Match(game, copy(this.origin), position, { traced: true });
  }

  /** Every seat that is left once a host has started play, and the spectator. */
  get viewers(): Viewer[] {
    return [...this.match.state.seats.keys(), null];
  }

  /** Chance for a check, which is the same whenever this match is checked. */
  chance(purpose: string | number): Chance {
    return seededChance(`${purpose}/${this.origin.seed}`);
  }

  /** Picks frames for a slow check: the last one, and others spread evenly over the phases. */
  sample(count: number): Frame[] {
    const seen = new Map<string, number>();
    const ranked = this.chance("sample")
      .shuffle(this.frames)
      .map((frame) => {
        const rank = (seen.get(frame.after.state.phase) ?? 0) + 1;
        seen.set(frame.after.state.phase, rank);
        return { frame, rank: frame === this.frames.at(-1) ? 0 : rank };
      });
    const chosen = ranked.sort((one, other) => one.rank - other.rank).slice(0, count);
    return chosen.map(({ frame }) => frame).sort((one, other) => one.step.step - other.step.step);
  }
}

/** The first thing that a test finds in some frames. If the test throws, that is the finding. */
export function firstIn(
  check: Finding["check"],
  frames: readonly Frame[],
  test: (frame: Frame) => string | Omit<Finding, "check" | "step"> | undefined,
): Finding | undefined {
  for (const frame of frames) {
    const { step } = frame.step;
    try {
      const found = test(frame);
      if (found)
        return { check, step, ...(typeof found === "string" ? { message: found } : found) };
    } catch (error) {
      return { check, step, message: `The game threw: ${thrown(error)}` };
    }
  }
  return undefined;
}

/** The kinds of thing that a step did, without their values. A rare kind is a rare branch of the rules. */
export function kindsOf({ entry: { input }, step }: Frame): string[] {
  const events = step.events.map(
    ({ event, audience, narrowed = {} }) =>
      `${event.type}(${Object.keys(event)}) to ${typeof audience}, hiding ${Object.keys(narrowed)}`,
  );
  return [`${input.type} ${"name" in input ? input.name : ""}`, ...step.phases, ...events];
}

/** A viewer, for a message. */
export const nameOf = (viewer: Viewer) => (viewer === null ? "a spectator" : `seat ${viewer}`);
