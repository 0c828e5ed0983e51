import type { Bot } from "../../bots/bot.ts";
import type { Chance } from "../../engine/chance.ts";
import type { Game, Sight } from "../../engine/definition.ts";
import type { RulesOf, Spec, StateOf } from "../../engine/spec.ts";
import type { Viewer } from "../../state/classes.ts";

/** How to check a game. All of it is optional. */
export interface CheckOptions<S extends Spec = Spec> {
  /** Multiplies the number of matches. By default 1. */
  effort?: number;
  /** Plays only the match that a failure named. Give the other options as they were. */
  seed?: number;
  /** The rules to play under, each at every seat count unless it names one. By default, `[{}]`. */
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
  /** What a viewer may know after a step, in place of the facts that the step `revealed` to it. */
  knows?(state: StateOf<S>, viewer: Viewer, revealed: unknown[]): unknown;
  /** The folder of golden playthroughs. With `write`, this version's is recorded afresh. */
  golden?: { folder: string; write?: boolean };
}

/** A game with the options that it is checked under. */
export interface Subject extends CheckOptions {
  game: Game;
}
