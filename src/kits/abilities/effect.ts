import type { z } from "zod";
import type { CardGame, Known, Play, TargetId } from "./board.ts";
import type { Answer, ChainStep, Question } from "./chain.ts";
import type { Resolution } from "./resolution.ts";

/** One effect about to happen to one card or player. */
export interface Action<Params = unknown> {
  /** The name of the effect. */
  type: string;
  target: TargetId;
  /** The card that causes it, as last known, if any. */
  source: Known | null;
  amount: number;
  params: Params;
}

/** What the chain of a card game holds: an action, or an ability that is resolving. */
export type Deed = Action | Resolution;

/** Schemas of the names that a game has declared, for an effect's parameters. */
export type Names = Record<"zone" | "stat" | "counter" | "card", z.ZodType<string>>;

/** The parts of an effect's rules text. */
export interface Words<Params> {
  /** The target: "a random enemy unit". */
  to: string;
  /** A number, or "X" when the text goes on to say what X is. */
  amount: string;
  params: Params;
  /** The target with a verb that agrees: `does("draw")` is "you draw" or "your opponent draws". */
  does(verb: string): string;
}

/** A kind of effect or event: its data, its rules text and its behaviour. */
export interface Effect<Params = unknown> {
  name: string;
  /** What it acts on. In a card file, an effect on a player is on "you" by default. */
  on: "card" | "player" | "either";
  /** Whether it takes an amount. An unsigned amount that comes out below zero is zero. */
  amount?: "unsigned" | "signed";
  /** Its own fields in a card file. */
  params?(names: Names): z.ZodObject & z.ZodType<Params>;
  /** Its rules text, in lower case. Without it, only the game's rules can cause the effect. */
  text?(words: Words<Params>): string;
  /** What its target does: "die", "be healed". With it, cards can react to it and replace it. */
  happens?: string;
  /** Whether it can happen, beyond its target still being there. */
  possible?(game: CardGame, action: Action<Params>): boolean;
  /**
   * Pauses the effect on a question. It is called again with the answers so far, until it returns
   * nothing. It must change nothing.
   */
  ask?(game: CardGame, action: Action<Params>, answers: readonly Answer[]): Question | undefined;
  /** Changes the state, and may return further steps. A pure event needs none. */
  perform?(
    play: Play,
    action: Action<Params>,
    answers: readonly Answer[],
    // biome-ignore lint/suspicious/noConfusingVoidType: most effects have nothing to return
  ): ChainStep<Deed>[] | void;
}

/** Declares a kind of effect. The type of its parameters is inferred from `params`. */
export function defineEffect<Params>(effect: Effect<Params>): Effect<Params> {
  return effect;
}

/** An action for the game's own rules to cause. */
export function action(
  type: string,
  target: TargetId,
  { source = null, amount = 0, params = {} }: Partial<Omit<Action, "type" | "target">> = {},
): Action {
  return { type, target, source, amount, params };
}
