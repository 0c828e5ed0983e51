import type { Bot } from "../../bots/bot.ts";
import type { Chance } from "../../engine/chance.ts";
import type { Game, Sight } from "../../engine/definition.ts";
import type { RulesOf, Spec, StateOf } from "../../engine/spec.ts";
import type { Viewer } from "../../state/classes.ts";
import type { Setup } from "./setups.ts";

/** How to check a game. All of it is optional. */
export interface CheckOptions<S extends Spec = Spec> {
  /** Multiplies the number of matches. By default 1. */
  effort?: number;
  /** Searches for longer, and plays every set of rules at every seat count. It suits CI. */
  strict?: boolean;
  /**
   * Plays only the match that a failure named. Give the other options as they were. A strict check
   * starts with that match, and goes on to others that depend on the seed.
   */
  seed?: number;
  /**
   * The rules to play under, each at every seat count unless it names one. By default, the default
   * rules, and others that are made from the options in the spec.
   */
  variants?: readonly { rules?: Partial<RulesOf<S>>; seats?: number }[];
  /** By default, the room's. The first finishes the matches that random play does not. */
  bots?: Readonly<Record<string, Bot<S>>>;
  /** How many rounds to play at a table that has no end. By default 5. */
  rounds?: number;
  /** A match that takes more steps than this does not end. By default 10,000. */
  maxSteps?: number;
  /** For real-time games: something that a seat might send now. It need not be legal. */
  commands?(sight: Sight<S>, chance: Chance): { name: string; data: unknown } | null;
  /** Moves made in turn that the others must not learn, such as laying a card face down. */
  secretMoves?: readonly (keyof S["types"]["moves"] & string)[];
  /** Fields of the state or of a seat that hold a secret which is neither drawn nor chosen. */
  fixedSecrets?: readonly string[];
  /** States that the game keeps nothing from anyone, although its rules call `reveal`. */
  noSecrets?: boolean;
  /** What a viewer may know after a step, in place of the facts that the step `revealed` to it. */
  knows?(state: StateOf<S>, viewer: Viewer, revealed: unknown[]): unknown;
  /** The folder of golden playthroughs. With `write`, this version's is recorded afresh. */
  golden?: { folder: string; write?: boolean };
}

/** A game with the options that it is checked under. */
export interface Subject extends CheckOptions {
  game: Game;
  /** The room class, if the game came with one. */
  room?: new () => object;
  setups: readonly Setup[];
  /** How many of the first `setups` a run must play. */
  minSetups: number;
}
