import type { Chance } from "./chance.ts";
import type { Audience, EventFields, EventOf, Result } from "./events.ts";
import type { RoundDetails } from "./history.ts";
import type { Offered } from "./offers.ts";
import type { CommandResult } from "./refusal.ts";
import type { Chosen, MoveOf, PhaseOf, PlayerOf, RulesOf, Spec, StateOf, ViewOf } from "./spec.ts";
import type { OfferOf } from "./typed-offers.ts";

type Moves<S extends Spec> = S["types"]["moves"];
type Actions<S extends Spec> = S["types"]["actions"];
type Events<S extends Spec> = S["types"]["events"];

/** What every hook can read. A hook that is given only this must change nothing. */
export interface Reading<S extends Spec = Spec> {
  /**
   * The whole state, secrets included. It is the state's class as plain data: lists are arrays,
   * maps are objects, and there are no methods or getters.
   */
  state: StateOf<S>;
  /** The rule options that the match was created with. The rules must not change them. */
  rules: RulesOf<S>;
  /**
   * The seats that are in this round, in order, without those that are `eliminated`. The list is
   * made when the hook begins, and does not follow changes that the hook makes.
   */
  players: PlayerOf<S>[];
  /** The version of the rules that this match is played by. */
  version: number;
  /** When this input came, in milliseconds since the match was created. */
  now: number;
}

/**
 * What a hook that may change the match can read and do.
 *
 * No call stops the hook that makes it: jumps and endings take effect when the hook returns. If the
 * hook throws, or leaves a value that does not fit its `@type`, the input is refused and the match
 * stays as it was.
 */
export interface Context<S extends Spec = Spec> extends Reading<S> {
  /** The only source of randomness that the rules may use. */
  chance: Chance;
  /** The seats that have resigned. Bots make their moves, and they cannot win. */
  resigned: number[];
  /**
   * Sends an event that the spec declares. The audience is a seat or a list of seats, and `[]` is
   * nobody. With the audience left out, everyone gets the event, spectators included.
   *
   * An audience that is given but is `undefined` throws, so that `target?.seat` with no target
   * never means everyone. To keep just one field from some viewers, wrap its value in `only`.
   */
  emit<Type extends keyof Events<S> & string>(
    type: Type,
    fields: EventFields<Events<S>[Type]>,
    ...audience: [] | [audience: Audience]
  ): void;
  /**
   * States that an audience may now know a secret, or a fact that was worked out from one, and
   * returns the fact. The audience is as for `emit`.
   *
   * It sends nothing. The leak check tests that filters, events and offers give away no more than
   * the rules have revealed, so call it exactly where someone becomes entitled to know something,
   * such as a dealt card, a public roll or a count. A move that reveals something cannot be undone.
   */
  reveal<T>(fact: T, ...audience: [] | [audience: Audience]): T;
  /**
   * Passes `state.active` to the next of `players`. The rules may also write `state.active`
   * themselves.
   */
  endTurn(): void;
  /**
   * Lets the seat's next turn keep this turn's deadline. Use it when a move with very many forms is
   * split into several small moves, which should share one clock.
   */
  keepClock(): void;
  /** Stops asking for moves in this phase, and goes on to its `pause`, `exit` and `next`. */
  endPhase(): void;
  /** Jumps to a phase, without running this one's `pause`, `exit` and `next`. */
  goto(phase: PhaseOf<S>): void;
  /**
   * Ends the round. The next one begins when the first phase is entered again. If the state has a
   * `history`, that gains a `RoundRecord` with the result and the details. A second call in the
   * same round throws.
   */
  endRound(result?: Partial<Result>, details?: RoundDetails<S>): void;
  /**
   * Ends the game. With no winners it is a draw. `reason` becomes `state.ending`, and is `finished`
   * by default.
   */
  end(result?: Partial<Result>): void;
  /**
   * At a table where people come and go, takes a seat out of this round and marks it `away`. The
   * seat must have nothing in the pot.
   */
  sitOut(seat: number): void;
}

/** The seat that a hook is called for: its number, and its part of the state. */
export interface Seated<S extends Spec = Spec> {
  /** The seat's number, from 0. */
  seat: number;
  /** The seat's entry in `state.seats`. */
  player: PlayerOf<S>;
}

/** What a hook that may change the match is given when it runs for a seat, as a move does. */
export interface SeatContext<S extends Spec = Spec> extends Context<S>, Seated<S> {}

/**
 * What a phase offers to one seat, by the name of the move. Each entry is one of these:
 *
 * - An object with a choice for each argument, made with `one`, `some`, `int`, `text` or `counts`.
 * - `true`, which offers a move that has no arguments, or `false`, which offers nothing.
 * - A list of such objects, for arguments that depend on each other.
 *
 * Every way to fill an offer in must be a legal move. An offer that cannot be filled in is dropped.
 */
export type Offers<S extends Spec> = { [Name in keyof Moves<S>]?: Offered<Moves<S>[Name]> };

/**
 * One stage of a game, such as dealing or betting. It lasts while someone has an offer, so a phase
 * with no moves passes at once.
 *
 * Every part is optional. `enter` runs first. Then the seats in `who` are given their `offers`, and
 * their moves go to `moves` or `sealed`. When nobody has an offer, or the rules call `endPhase()`,
 * the `pause` follows, then `exit`, and then the `next` phase.
 */
export interface Phase<S extends Spec = Spec> {
  /** Runs when the phase begins. */
  enter?(context: Context<S>): void;
  /**
   * The seats that owe a move. By default that is `state.active`, or in a sealed phase everyone in
   * the round. With `moves`, several seats are asked at once, and their moves run as they arrive.
   */
  who?(reading: Reading<S>): number | readonly number[];
  /**
   * The seats that may answer out of turn, but need not. Each gets its moves from `offers`, in a
   * turn that is marked `optional`.
   *
   * Letting that turn pass makes no move and costs nothing, not even time from the seat's time
   * bank. The seat is not asked again until its offers or the phase's `about` change. A bot answers
   * each such question once.
   */
  mayAnswer?(reading: Reading<S>): readonly number[];
  /**
   * How long the seats in `mayAnswer` have, as a multiple of `turnSeconds`. The default is a half.
   * The time starts when a seat is first asked, and its own answers do not restart it.
   *
   * In a match with no clock, it is a multiple of two minutes, and applies only while nobody owes a
   * move.
   */
  answerTime?: number;
  /**
   * Returns what a seat's moves refer to, such as the trade on the table. When that changes, the
   * turn gets a new id, so a move that is already on its way is refused as `stale-turn`. It must
   * use only what that seat can see.
   *
   * Without `about`, a turn whose offers stay the same gets a new id in these cases:
   *
   * - After another seat's action or optional answer, if anything that the seat can see has
   *   changed.
   * - After any move while the seat's own turn is optional, on the same condition.
   * - After a move that another seat owed, if the seat's own fields have changed, or if a list
   *   outside `seats` has changed other than by growing.
   *
   * A sealed choice is asked for again if an action reorders a list in the seat that made it.
   */
  about?(reading: Reading<S> & Seated<S>): unknown;
  /**
   * The moves that a seat may make now. It is asked again after every input, and no other move is
   * legal.
   */
  offers?(reading: Reading<S> & Seated<S>): Offers<S>;
  /**
   * For a phase that is played in turn: a handler for each move, which runs as soon as the move is
   * made. It cannot refuse the move. A server ignores what it returns, and a test or a check fails
   * if that is a refusal.
   */
  moves?: {
    [Name in keyof Moves<S>]?: (context: SeatContext<S>, args: Moves<S>[Name]) => void;
  };
  /**
   * Takes the place of `moves` in a phase where seats choose in secret. Facedown holds each choice
   * until all have been made, and then calls this once with the choices in seat order. Each has its
   * `seat`, `player`, `name` and `args`.
   */
  sealed?(context: Context<S>, choices: (MoveOf<S> & Seated<S>)[]): void;
  /**
   * Gives the move for a seat whose time has run out, as `{ name, args }`, or `null` for no move.
   * Without it, the seat makes a random move.
   *
   * `forgiven` is true if the miss should cost only this move, as the first two in a row do in a
   * slow match. The rules should then not sit the seat out.
   */
  timeout?(context: SeatContext<S> & { forgiven: boolean }): Chosen<S> | null;
  /** Holds the state on show for this many milliseconds, once nobody has a move to make. */
  pause?: number | ((reading: Reading<S>) => number);
  /** Runs after the pause. */
  exit?(context: Context<S>): void;
  /** The phase that follows this one, or a function that chooses it. */
  next?: PhaseOf<S> | ((reading: Reading<S>) => PhaseOf<S>);
}

/**
 * Something that a seat may do at any moment of play, whether or not it is that seat's turn. Nobody
 * waits for an action, it has no deadline, and bots never take one.
 */
export interface Action<S extends Spec, Args> {
  /**
   * Says whether the seat may take the action now, and with which arguments. It returns the same
   * forms as one entry of a phase's `offers`.
   *
   * It is asked in every phase once play has started, and for every seat that has not resigned or
   * asked to leave. That includes seats that are `eliminated` or are waiting for the next round.
   */
  offer(reading: Reading<S> & Seated<S>): Offered<Args>;
  /**
   * Carries the action out. It can do all that a move's handler can. Afterwards the phase's offers
   * are worked out again, and earlier moves can no longer be undone.
   */
  run(context: SeatContext<S>, args: Args): void;
  /**
   * Returns what the action refers to. A request can name the `step` in which the action was
   * chosen, as `facedown/client` always does, and it is refused if this value has changed since
   * then. Without `about`, it is refused if anything in the game that the seat can see has changed.
   */
  about?(reading: Reading<S> & Seated<S>): unknown;
}

/**
 * Who may use a chat channel. A line is stored with the users who heard it, and only they ever get
 * it again. Those who hear a line learn who spoke.
 */
export interface Channel {
  /** The seats that may speak. Each `update` lists a seat's `channels`. */
  speak: readonly number[];
  /**
   * The seats that hear. By default they are those that may speak. `everyone` includes spectators.
   */
  hear?: readonly number[] | "everyone";
}

/** All that one seat knows when it has a move to make. It is all that a bot gets. */
export interface Sight<S extends Spec = Spec> {
  /** The number of the seat that is to move. */
  seat: number;
  /** The state less what this seat may not see. Fields with no `@type` are absent. */
  view: ViewOf<S>;
  /** The seat's legal moves. */
  offers: OfferOf<S>[];
  /** The match's rule options. */
  rules: RulesOf<S>;
  /**
   * The events that the seat has received in this round. It is empty unless the game has `imagine`.
   */
  history: EventOf<S>[];
}

/** What `migrate` is given. */
export interface Migration<S extends Spec = Spec> {
  /** The state as the old rules left it, with the default of each new field. Change it in place. */
  state: StateOf<S>;
  /** The match's rule options. */
  rules: RulesOf<S>;
  /**
   * The version that the match was played by until now. It may be several versions behind, because
   * a match is migrated only when it is next loaded.
   */
  from: number;
  /** Randomness, for a migration that has to deal or roll something. */
  chance: Chance;
}

/** A game's rules. */
export interface Definition<S extends Spec = Spec> {
  /**
   * The version of the rules, which is 1 by default. Raise it when a change makes stored inputs
   * give other states. Then either write `migrate`, or keep the old behaviour in the hooks for a
   * lower `version`.
   *
   * Without `migrate`, a match ends by the version that it began with, and a table that has no end
   * takes up the new version between rounds.
   */
  version?: number;
  /**
   * Carries an unfinished match of a lower version over to this one, by changing its state in
   * place. It must leave the seats' holders and chips as they are.
   *
   * It runs once for each match, and its result is stored as one more step. The new rules then work
   * out the offers, and the clocks carry on. A sealed choice stays if it is still on offer, and
   * otherwise its seat is asked again.
   *
   * If it throws, leaves a value that does not fit its type, or breaks one of the `invariants`,
   * nothing is stored and the match is held. A migration that succeeds cannot be reversed: older
   * code holds such a match. The match's replay starts at its latest migration.
   */
  migrate?(migration: Migration<S>): void;
  /**
   * The names of the fields, anywhere in the state, that hold only words for people. Their text can
   * change without a new `version`. A match keeps the list that it was created with, so list a
   * field before you need to reword it.
   */
  wording?: readonly string[];
  /** Runs once, when play starts, before the first phase. */
  setup?(context: Context<S>): void;
  /** The rules of each phase that the spec names. */
  phases: { [Name in PhaseOf<S>]: Phase<S> };
  /**
   * Whether a seat has been knocked out of a game with fixed seats. Such a seat is left out of
   * `players`, and turns pass over it. It gets no share of the stakes in a draw, and does not win
   * when others resign. Everyone can tell who is out, so the answer must not depend on a secret.
   */
  eliminated?(reading: Omit<Reading<S>, "players"> & Seated<S>): boolean;
  /**
   * Runs once when a match that has started ends, even by resignation, forfeit or abandonment. It
   * may change the state and reveal what is hidden, and may return `scores` or other `winners`. It
   * cannot call `end` or `goto`.
   *
   * A seat that has resigned still cannot win, and an abandoned match keeps the winners that it
   * had.
   */
  // biome-ignore lint/suspicious/noConfusingVoidType: a hook that returns nothing must fit.
  onEnd?(context: Context<S>, result: Result): Pick<Partial<Result>, "winners" | "scores"> | void;
  /**
   * Returns the chat channels as they stand now, by name. The channel `table` is open to all seats
   * unless it is given here, and it is the only channel before the start and after the end.
   */
  chat?(reading: Reading<S>): Record<string, Channel>;
  /**
   * Gives the seat in `state.active` one clock for all its moves, across phases, until `endTurn()`
   * is called or `state.active` changes. Other seats' answers do not restart that clock, and it
   * stands still while only another seat has to move.
   */
  wholeTurn?: boolean;
  /**
   * The least and the most seconds that a move which was set in advance waits before it is made.
   * The default is 1 to 4. The wait is random within that range, is multiplied by `pace`, and is
   * never more than half of the time that is left.
   *
   * A plan is dropped when the round ends, when the player moves by hand, or when the seat owes a
   * move and none of the plan's is legal. It is also dropped if the turn changes its meaning during
   * the wait, or if a planned move has arguments and a list in the seat's own state has been
   * reordered. A repeating plan ends after 100 turns, or when the seat is offered other moves than
   * it was the first time.
   */
  planSeconds?: readonly [min: number, max: number];
  /**
   * The rules of each action that the spec names. An action with the name of a built-in one
   * replaces it once play has started, except that `resign` with no arguments always stays on
   * offer.
   */
  actions?: { [Name in keyof Actions<S>]: Action<S, Actions<S>[Name]> };
  /**
   * The moves that can be taken back. After one, its seat is offered `undo` until chance is drawn,
   * something is revealed, the round ends, another seat moves, or anyone takes an action or makes a
   * move that is not listed here. A seat can go back by up to 50 moves, and gains no time by it.
   * Sealed choices cannot be taken back.
   */
  undo?: readonly (keyof Moves<S> & string)[];
  /** The clock of a match whose creator gives no `turnSeconds`. */
  clock?: { turnSeconds: number; bankSeconds?: number };
  /**
   * The chips that each seat pays from its wallet on sitting down, in a game with fixed seats. The
   * winners share them all. After a draw, the seats that have neither resigned nor been eliminated
   * do. Odd chips go to the first of those seats.
   */
  stake?(rules: RulesOf<S>): number;
  /**
   * Makes the game a cash table, and says how many chips a seat may bring from its wallet. It needs
   * `joining: "between-rounds"` and a seat field `chips`.
   *
   * Facedown fills `chips` from the join option `buyIn`, offers the action `topUp`, books each
   * seat's result at `endRound`, and pays out when a player leaves. If the seats' `chips` do not
   * add up at `endRound`, the move fails with `internal` and nothing is booked.
   *
   * A player who leaves in the middle of a round is paid when it ends, and until then their turns
   * time out at once. A seat that has been away for `idleSeconds` is paid as if its holder had
   * left.
   */
  buyIn?(rules: RulesOf<S>): { min: number; max: number; default: number };
  /** Runs when someone has taken a seat. */
  onSit?(context: SeatContext<S>): void;
  /**
   * Runs before a seat is freed. Facedown resets the seat's own fields. Use this to clear anything
   * else in the state that is shown to that seat, so that its next holder does not see it.
   */
  onLeave?(context: SeatContext<S>): void;
  /**
   * For real-time games: handlers for inputs that offers cannot describe. A handler must check its
   * own data. If it returns a refusal, whatever it changed is undone.
   */
  commands?: Record<string, (context: SeatContext<S>, data: unknown) => CommandResult>;
  /** For real-time games: `ring` runs when `now` reaches `at`. */
  alarm?: { at(reading: Reading<S>): number | null; ring(context: Context<S>): void };
  /**
   * Named statements that must be true after every input. The checks, migrations and the audit test
   * them. A server does not test them during play.
   */
  invariants?: Record<string, (reading: Reading<S>) => boolean>;
  /**
   * Makes up a whole state that agrees with what a seat knows, so that `searchBot` can play the
   * game. With no secrets, it is `({ view }) => view`. With hidden cards, deal the unseen ones at
   * random.
   */
  imagine?(sight: Sight<S>, chance: Chance): StateOf<S>;
}

/** A spec with its rules: all that is needed to play a match. */
export interface Game<S extends Spec = Spec> {
  /** The game's names and types. */
  readonly spec: S;
  /** The newest version of the rules. */
  readonly version: number;
  /** @internal */
  readonly definition: Definition;
}

/**
 * Joins a spec and its rules into a game. It throws if they do not fit, as when a phase has no
 * rules.
 */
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
