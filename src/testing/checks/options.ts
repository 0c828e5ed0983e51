import type { Bot } from "../../bots/bot.ts";
import type { Chance } from "../../engine/chance.ts";
import type { Game, Sight } from "../../engine/definition.ts";
import type { RulesOf, Spec, StateOf } from "../../engine/spec.ts";
import type { Viewer } from "../../state/classes.ts";
import type { Setup } from "./setups.ts";

/** How to check a game. All of it is optional. */
export interface CheckOptions<S extends Spec = Spec> {
  /**
   * Multiplies the number of matches. The default is 1, which takes a few seconds for most games.
   */
  effort?: number;
  /**
   * Searches for longer, which suits CI. It plays every set of rule options at every seat count,
   * and makes more and longer pairs for the leak check. It then plays up to 2,000 more matches
   * quickly, and checks those in which a rare kind of move, phase or event came up.
   */
  strict?: boolean;
  /**
   * Plays only the match that a failure named. Give the other options as they were. A strict check
   * starts with that match, and goes on to others that depend on the seed.
   */
  seed?: number;
  /**
   * The rule options to play under, each at every seat count unless it names one. They take the
   * place of the default options and of the sets that are made from the spec.
   */
  variants?: readonly { rules?: Partial<RulesOf<S>>; seats?: number }[];
  /**
   * The bots to play with, in place of the room's. The first finishes the matches that random play
   * does not.
   */
  bots?: Readonly<Record<string, Bot<S>>>;
  /** How many rounds to play at a table that has no end. By default 5. */
  rounds?: number;
  /** A match that takes more steps than this fails the check `ends`. The default is 10,000. */
  maxSteps?: number;
  /**
   * For real-time games: returns a command that a seat might send now, which need not be legal.
   * Without it, only alarms run.
   */
  commands?(sight: Sight<S>, chance: Chance): { name: string; data: unknown } | null;
  /**
   * Moves made in turn that the others must not learn, such as laying a card face down. A move that
   * is named here is never taken to be public.
   *
   * Any other move is taken to be public when everyone sees it at once, or when its own step
   * reveals something. Moves that are joined by `keepClock` count as one. But if the rules hide one
   * of a move's arguments at least five times in seven, then showing it without a `reveal` is a
   * leak.
   */
  secretMoves?: readonly (keyof S["types"]["moves"] & string)[];
  /**
   * Fields of the state or of a seat that hold a secret which is neither drawn nor chosen, such as
   * a puzzle's answer. If the game has no other secret, a hidden field that never changes is found
   * without being named.
   */
  fixedSecrets?: readonly string[];
  /**
   * States that the game keeps nothing from anyone. Without it, the check fails if the rules reveal
   * more than they have just drawn and yet no secret is found.
   */
  noSecrets?: boolean;
  /**
   * Returns what a viewer may know after a step, in place of the facts that the step `revealed` to
   * them. With it, a test can audit the rules' own `reveal` calls.
   */
  knows?(state: StateOf<S>, viewer: Viewer, revealed: unknown[]): unknown;
  /**
   * The folder of golden playthroughs. The file `GAME.vN.txt` holds the start of three matches,
   * with a line for each input that has its checksum, its phase and the types of its events. The
   * check replays those inputs, so a change to a bot does not disturb it. With `write`, the current
   * version's file is recorded afresh, and older ones are left alone.
   */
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
