import { assertFits } from "../state/fit.ts";
import { type Chance, chanceAt, type Stream } from "./chance.ts";
import { contextOf } from "./context.ts";
import type { Draft, Payment, Revealed, Table } from "./draft.ts";
import { scheduledInputs } from "./due.ts";
import type { Emitted, Result } from "./events.ts";
import type { Input, InputStamp } from "./input.ts";
import { runInput } from "./inputs.ts";
import { runPhases } from "./phases.ts";
import { copyPosition } from "./position.ts";
import { passTime, reviewStop } from "./stops.ts";
import { updateTurns } from "./turns.ts";
import { updateUndo } from "./undo.ts";

/** What one input did. */
export interface Step {
  /** How many inputs the match has had, this one included. */
  step: number;
  /** Every event, whoever it is for. `eventsFor` picks out those of one viewer. */
  events: readonly Emitted[];
  /** The phases that it entered, in order. Empty if the phase did not change. */
  phases: readonly string[];
  /** The result of the round that it ended, if it ended one. */
  roundOver: Result | null;
  payments: readonly Payment[];
  reveals: readonly Revealed[];
}

/** Ways to run a match that only tests, checks and searches use. A client can set none of them. */
export interface Harness {
  /** Wraps the chance that each input gets, to script cards and dice. */
  rig?: (chance: Chance) => Chance;
  /** Keeps what the rules `reveal` in each step, and throws if a handler returns a refusal. */
  traced?: boolean;
  /** @internal Called from inside each `reveal`. */
  onReveal?: (revealed: Revealed) => void;
  /** Skips checking the state against its declared types, for speed in a search. */
  unchecked?: boolean;
}

const MAX_HISTORY = 500;

/** Starts work on a copy of a position. */
export function beginDraft(table: Table, stream: Stream, harness: Harness): Draft {
  const position = copyPosition(table.position);
  const chance = chanceAt(stream, position);
  return {
    game: table.game,
    terms: table.terms,
    position,
    before: table.position,
    chance: harness.rig?.(chance) ?? chance,
    contextOf,
    events: [],
    payments: [],
    reveals: [],
    entered: [],
    traced: harness.traced ?? false,
    onReveal: harness.onReveal,
    asked: new Map(),
    jump: null,
    phaseEnded: false,
    roundEnded: false,
    roundBegunAt: 0,
    answered: null,
    clockKept: false,
    actor: null,
    handled: null,
    turnEnded: false,
    ending: false,
  };
}

/** Opens the turns that the rules now ask for, checks the state, and reports what the input did. */
export function finishDraft(draft: Draft, harness: Harness): Step {
  const { game, position, events, entered, payments, reveals } = draft;
  updateTurns(draft);
  if (game.definition.imagine && events.length > 0) {
    const fresh = events.slice(draft.roundBegunAt);
    position.history = [...position.history, ...fresh].slice(-MAX_HISTORY);
  }
  if (!harness.unchecked) assertFits(game.spec.shape, position.state);
  // The server calls `alarm.at` after it has stored the step, when it is too late to refuse the
  // input. Calling it here too means that a throw refuses this input and harms nothing else.
  if (game.definition.alarm) scheduledInputs(draft);
  const roundOver = draft.roundEnded ? position.roundResult : null;
  return { step: position.state.step, events, phases: entered, roundOver, payments, reveals };
}

/** Applies one input to a draft, and runs the rules on until the match has to wait. */
export function advance(draft: Draft, input: Input, stamp: Partial<InputStamp>) {
  const { position } = draft;
  position.state.step++;
  passTime(position, stamp.time ?? 0);
  if (stamp.turnBase !== undefined) position.turnBase = stamp.turnBase;
  if (stamp.connected !== undefined) {
    for (const player of position.state.seats) {
      const holder = position.holders[player.seat];
      player.connected = holder?.user === null || ((stamp.connected >> player.seat) & 1) === 1;
    }
  }
  const refusal = runInput(draft, input);
  if (refusal) return refusal;
  runPhases(draft);
  updateUndo(draft, input);
  reviewStop(draft);
  return undefined;
}
