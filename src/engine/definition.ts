import type { Chance } from "./chance.ts";
import type { Audience, EventFields, EventOf, Result } from "./events.ts";
import type { RoundDetails } from "./history.ts";
import type { Offered } from "./offers.ts";
import type { Refusal } from "./refusal.ts";
import type { Chosen, MoveOf, PhaseOf, PlayerOf, RulesOf, Spec, StateOf, ViewOf } from "./spec.ts";
import type { OfferOf } from "./typed-offers.ts";

type Moves<S extends Spec> = S["types"]["moves"];
type Actions<S extends Spec> = S["types"]["actions"];
type Events<S extends Spec> = S["types"]["events"];

/** What rules may read. A hook that gets only this must change nothing. */
export interface Reading<S extends Spec = Spec> {
  state: StateOf<S>;
  /** The options that the match was created with. */
  rules: RulesOf<S>;
  /** The seats that are in this round, in order. */
  players: PlayerOf<S>[];
  /** The version of the rules that this match is played by. */
  version: number;
  /** When this input came, in milliseconds since the match was created. */
  now: number;
}

/** What rules may read and do. Jumps and endings take effect when the hook returns. */
export interface Context<S extends Spec = Spec> extends Reading<S> {
  chance: Chance;
  /** The seats that have resigned. Bots make their moves, and they cannot win. */
  resigned: number[];
  /**
   * Tells an audience that something happened. With the audience left out it tells everyone. An
   * audience that is given but is undefined throws.
   */
  emit<Type extends keyof Events<S> & string>(
    type: Type,
    fields: EventFields<Events<S>[Type]>,
    ...audience: [] | [audience: Audience]
  ): void;
  /**
   * States that an audience may now know a secret, or a fact worked out from one, and returns the
   * fact. The audience is as for `emit`. It sends nothing: the leak check tests that filters and
   * events give away no more than this. A move that reveals something cannot be undone.
   */
  reveal<T>(fact: T, ...audience: [] | [audience: Audience]): T;
  /** Passes `state.active` to the next seat in the round. */
  endTurn(): void;
  /** Marks this move as one pick of a longer one: the seat's next turn keeps the same deadline. */
  keepClock(): void;
  /** Stops asking for moves in this phase, and goes on to its `pause`, `exit` and `next`. */
  endPhase(): void;
  /** Jumps to a phase, past this one's `pause`, `exit` and `next`. */
  goto(phase: PhaseOf<S>): void;
  /**
   * Ends the round. The next one begins when the first phase is entered again. A state's `history`
   * gains a `RoundRecord` with the result and the details.
   */
  endRound(result?: Partial<Result>, details?: RoundDetails<S>): void;
  /** Ends the game. With no winners it is a draw. */
  end(result?: Partial<Result>): void;
  /** Takes a seat out of this round and marks it away. It must have nothing in the pot. */
  sitOut(seat: number): void;
}

/** The seat that a hook is called for: its number, and its part of the state. */
export interface Seated<S extends Spec = Spec> {
  seat: number;
  player: PlayerOf<S>;
}

/** What a hook that may change the match is given when it runs for a seat, as a move does. */
export interface SeatContext<S extends Spec = Spec> extends Context<S>, Seated<S> {}

/** What a phase offers to one seat, by the name of the move. */
export type Offers<S extends Spec> = { [Name in keyof Moves<S>]?: Offered<Moves<S>[Name]> };

/** One state of the machine. It lasts while someone has an offer. */
export interface Phase<S extends Spec = Spec> {
  /** Runs when the phase begins. */
  enter?(context: Context<S>): void;
  /** Who is asked. By default `state.active`, or everyone in the round if the phase is sealed. */
  who?(reading: Reading<S>): number | readonly number[];
  /**
   * The seats that may answer out of turn. They get a turn as those in `who` do, but it costs them
   * no bank, and if they let it pass they are just not asked again.
   */
  mayAnswer?(reading: Reading<S>): readonly number[];
  /** How long they may answer for, as a multiple of `turnSeconds`. By default, a half. */
  answerTime?: number;
  /**
   * What a seat's move refers to, such as the trade on the table. When it changes, the turn gets a
   * new id, so that a move already on its way is refused. By default it is worked out from the view.
   */
  about?(reading: Reading<S> & Seated<S>): unknown;
  /** What a seat may do now. No other move is legal. */
  offers?(reading: Reading<S> & Seated<S>): Offers<S>;
  /** For a phase played in turn: what each move does, at once. */
  moves?: {
    [Name in keyof Moves<S>]?: (context: SeatContext<S>, args: Moves<S>[Name]) => void;
  };
  /** For a sealed phase: runs once, when all have chosen, with the choices in seat order. */
  sealed?(context: Context<S>, choices: (MoveOf<S> & Seated<S>)[]): void;
  /** The move for a seat whose time ran out. By default a random one; `null` makes none. */
  timeout?(context: SeatContext<S>): Chosen<S> | null;
  /** Milliseconds to wait, so that players can look, once nobody has a move to make. */
  pause?: number | ((reading: Reading<S>) => number);
  /** Runs after the pause. */
  exit?(context: Context<S>): void;
  /** The phase that follows this one. */
  next?: PhaseOf<S> | ((reading: Reading<S>) => PhaseOf<S>);
}

/** Something that a seat may do out of turn. */
export interface Action<S extends Spec, Args> {
  offer(reading: Reading<S> & Seated<S>): Offered<Args>;
  run(context: SeatContext<S>, args: Args): void;
  /** What the action refers to. It is refused if that has changed since the step that it names. */
  about?(reading: Reading<S> & Seated<S>): unknown;
}

/** Who may use a chat channel. */
export interface Channel {
  speak: readonly number[];
  /** By default only those who may speak. `everyone` includes spectators. */
  hear?: readonly number[] | "everyone";
}

/** All that one seat knows when it has a move to make. It is all that a bot gets. */
export interface Sight<S extends Spec = Spec> {
  seat: number;
  /** The state less what this seat may not see. Fields with no `@type` are absent. */
  view: ViewOf<S>;
  offers: OfferOf<S>[];
  rules: RulesOf<S>;
  /** The events of this round that the seat received. Kept only for games that can `imagine`. */
  history: EventOf<S>[];
}

/** What `migrate` is given. */
export interface Migration<S extends Spec = Spec> {
  /** The state as the old rules left it, with the default of each new field. Change it in place. */
  state: StateOf<S>;
  rules: RulesOf<S>;
  /** The version that the match was played by until now. */
  from: number;
  chance: Chance;
}

/** A game's rules. */
export interface Definition<S extends Spec = Spec> {
  /** Raise it when the rules change. Then write `migrate`, or keep the old behaviour by `version`. */
  version?: number;
  /** Carries an unfinished match of a lower version over to this one, from its last position. */
  migrate?(migration: Migration<S>): void;
  /** The names of the state's fields that hold only words for people, which may change freely. */
  wording?: readonly string[];
  /** Runs once, when play starts, before the first phase. */
  setup?(context: Context<S>): void;
  phases: { [Name in PhaseOf<S>]: Phase<S> };
  /**
   * Whether a seat has been knocked out of a game with fixed seats. It is then left out of
   * `players`, turns pass over it, and it gains nothing by a draw or by others resigning.
   */
  eliminated?(reading: Omit<Reading<S>, "players"> & Seated<S>): boolean;
  /**
   * Runs once when a match that has started ends, however it does. It can reveal what is hidden, and
   * return the `scores`, or other `winners`. It cannot end or jump.
   */
  // biome-ignore lint/suspicious/noConfusingVoidType: a hook that returns nothing must fit.
  onEnd?(context: Context<S>, result: Result): Pick<Partial<Result>, "winners" | "scores"> | void;
  /** The chat channels as they stand, by name. `table` is open to all unless it is given here. */
  chat?(reading: Reading<S>): Record<string, Channel>;
  /** Gives the active seat one clock for all its moves, until `endTurn()` or a new `state.active`. */
  wholeTurn?: boolean;
  /** How long a move that was set in advance waits, at least and at most. By default 1 to 4. */
  planSeconds?: readonly [min: number, max: number];
  /**
   * What seats may do out of turn. One named as a framework action replaces it, except that `resign`
   * with no arguments is always on offer.
   */
  actions?: { [Name in keyof Actions<S>]: Action<S, Actions<S>[Name]> };
  /** The moves that can be taken back. A seat is then offered `undo` while that is fair. */
  undo?: readonly (keyof Moves<S> & string)[];
  /** The clock of a match whose creator names none. */
  clock?: { turnSeconds: number; bankSeconds?: number };
  /** Chips that each seat puts up from the bank, and that the winners share. */
  stake?(rules: RulesOf<S>): number;
  /** For a cash table: what a seat may bring from the bank to its `chips` field. */
  buyIn?(rules: RulesOf<S>): { min: number; max: number; default: number };
  /** Runs when someone has taken a seat. */
  onSit?(context: SeatContext<S>): void;
  /** Runs before a seat is cleared. Clear here what the rest of the state shows to that seat. */
  onLeave?(context: SeatContext<S>): void;
  /** For real-time games: inputs that offers cannot describe. A refusal undoes what it did. */
  commands?: Record<string, (context: SeatContext<S>, data: unknown) => Refusal | undefined>;
  /** For real-time games: `ring` runs when `now` reaches `at`. */
  alarm?: { at(reading: Reading<S>): number | null; ring(context: Context<S>): void };
  /** What must be true after every input, by name. Checks run these; a server does not. */
  invariants?: Record<string, (reading: Reading<S>) => boolean>;
  /** Makes up a whole state that agrees with what a seat knows, so that bots can search. */
  imagine?(sight: Sight<S>, chance: Chance): StateOf<S>;
}

/** A spec with its rules: all that is needed to play a match. */
export interface Game<S extends Spec = Spec> {
  readonly spec: S;
  readonly version: number;
  /** @internal */
  readonly definition: Definition;
}

/** Gives a spec its rules. */
export function defineGame<S extends Spec>(spec: S, rules: Definition<NoInfer<S>>): Game<S> {
  const definition = rules as unknown as Definition;
  const fail = (problem: string): never => {
    throw new TypeError(`The game "${spec.id}" ${problem}`);
  };
  for (const name of spec.phases) {
    const phase = definition.phases[name] ?? fail(`has no rules for its phase "${name}"`);
    if (phase.moves && phase.sealed) fail(`has both "moves" and "sealed" in its phase "${name}"`);
    if (Boolean(phase.offers) !== Boolean(phase.moves ?? phase.sealed)) {
      fail(`needs "offers" together with "moves" or "sealed" in its phase "${name}"`);
    }
  }
  for (const name of spec.actions) {
    if (!definition.actions?.[name]) fail(`has no rules for its action "${name}"`);
  }
  if (definition.stake && spec.joining !== "before-start") fail("can have no stake: seats change");
  if (definition.eliminated && spec.joining !== "before-start") {
    fail('can have no "eliminated": seats change');
  }
  if (definition.buyIn && spec.joining !== "between-rounds") {
    fail('has a buy-in, so it needs joining: "between-rounds"');
  }
  if (definition.buyIn && !("chips" in new spec.seat())) {
    fail('has a buy-in, so its seats need a field "chips"');
  }
  return { spec, version: definition.version ?? 1, definition };
}
