import type { Move, Offer } from "../../engine/offers.ts";

/**
 * What an action stops to ask one seat. Every way to fill in one of its offers must be legal.
 * Only `seat` is public: the rest may name cards that only that seat sees.
 */
export interface Question {
  seat: number;
  prompt: string;
  offers: Offer[];
  /** What to call the values on offer. */
  labels?: Record<string, string>;
}

/** One of a question's offers, filled in. The kit trusts that it was checked against them. */
export type Answer = Move;

/** One action, or a list of actions that happen at the same moment. */
export type ChainStep<Action> = Action | Action[];

/** One line of the story of a chain. `depth` is how far it is nested under what caused it. */
export interface TraceLine {
  depth: number;
  kind: "action" | "trigger" | "extra" | "replacement" | "cancelled" | "check" | "end";
  text: string;
}

/** An action on its way to being performed. */
export interface Task<Action> {
  action: Action;
  /** The keys of the replacements that it is a result of. */
  replacedBy: string[];
  answers: Answer[];
}

/** Actions that will be performed together, once all are prepared. */
export interface Work<Action> {
  preparing: Task<Action>[];
  ready: Task<Action>[];
  depth: number;
  /** Why it is here. It goes into the trace when the work starts. */
  reason: TraceLine | null;
}

/** Everything that is under way, as plain data. Send only `trace`, `ended` and the question. */
export interface Chain<Action> {
  /** What is left of the outermost action. The last is next. */
  stack: Work<Action>[];
  /** Outermost actions that wait their turn. The first is next. */
  queue: Work<Action>[];
  /** The question that play is paused on. Show its `prompt` and `labels` only to its `seat`. */
  pending: Question | null;
  /**
   * Up to 200 lines that explain the latest chain. They can be sent to everyone, as they name only
   * the cards that everyone sees and the card whose ability is used.
   */
  trace: TraceLine[];
  /** How much of the budget the latest chain has used. */
  spent: number;
  /**
   * Set when the game ends. `endless` means that a chain ran past its `budget`, which is a draw
   * with no losers.
   */
  ended: { losers: number[]; endless: boolean } | null;
}

/** An "instead" that could apply to an action. */
export interface Replacement<Action> {
  /** Tells it from the others, and stays the same for as long as it is in force. */
  key: string;
  text: string;
  /** The affected seat, which chooses the order when several apply. */
  chooser: number;
  /** Applies it, and returns what happens instead: nothing, to cancel the action. */
  apply(): Action[];
}

/** A reaction to an event. Its action must carry a copy of whatever it needs. */
export interface Trigger<Action> {
  action: Action;
  text: string;
  /** Higher resolves first. */
  priority: number;
  /** Its source's place in the order of play. At equal priority, lower resolves first. */
  order: number;
}

/** Makes the triggers that it covers fire more often. */
export interface ExtraTimes<T> {
  source: string;
  times: number;
  covers(trigger: T): boolean;
}

/** A game's part in resolving a chain. Only `perform` and `describe` are needed. */
export interface ChainRules<Action, T extends Trigger<Action> = Trigger<Action>> {
  /** How many actions one chain may take before the game is a draw: 1,000 by default. */
  budget?: number;
  /** A public line for the trace, or nothing to leave the action out. */
  describe(action: Action): string | undefined;
  /** Whether the action can still happen. If not, it is dropped and nothing reacts to it. */
  possible?(action: Action): boolean;
  replacements?(action: Action): Replacement<Action>[];
  /** The next thing to ask before performing, given the answers so far. It must change nothing. */
  ask?(action: Action, answers: readonly Answer[]): Question | undefined;
  /** Changes the state, and returns any further steps. They come before the action's triggers. */
  perform(action: Action, answers: readonly Answer[]): ChainStep<Action>[] | undefined;
  /** Called just before an event. What it returns is called just after, with what was done. */
  watch?(actions: readonly Action[]): (done: readonly Action[]) => T[];
  /** Called just before an event. */
  extraTimes?(actions: readonly Action[]): ExtraTimes<T>[];
  /** What must happen, all at once, now that the outermost action is over: deaths, typically. */
  check?(): Action[];
  /** The seats that have lost. Asked once the checks have settled. */
  losers?(): number[];
}

/** A chain with nothing under way. */
export function newChain<Action>(): Chain<Action> {
  return { stack: [], queue: [], pending: null, trace: [], spent: 0, ended: null };
}

/**
 * Adds work. On top, it is part of the action under way and is next. At the bottom, it is an
 * outermost action of its own, after all other work and the checks that follow it.
 */
export function addWork<Action>(
  chain: Chain<Action>,
  step: ChainStep<Action>,
  where: "top" | "bottom",
): void {
  if (where === "bottom") chain.queue.push(newWork(step, 0));
  else if (chain.pending) throw new Error("Nothing can go on top of a pending question.");
  else chain.stack.push(newWork(step, 0));
}

/** Work that has not started. */
export function newWork<Action>(
  step: ChainStep<Action>,
  depth: number,
  replacedBy: string[] = [],
): Work<Action> {
  const actions = Array.isArray(step) ? step : [step];
  const preparing = actions.map((action) => ({ action, replacedBy, answers: [] }));
  return { preparing, ready: [], depth, reason: null };
}

const TRACE_LINES = 200;

/** Adds a line to the trace. Of a very long chain, the start and the end are kept. */
export function note(chain: Chain<unknown>, line: TraceLine): void {
  if (chain.trace.length < TRACE_LINES || line.kind === "end") chain.trace.push(line);
}
