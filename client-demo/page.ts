// What a game's folder gives the shell, and what its table is given in return.
import type { EventOf, Move, MoveOf, Offer, Spec, StateOf, Terms, Viewer } from "facedown";
import type { CreateOptions, Session, Update } from "facedown/client";
import type { ComponentType } from "preact";

/** Who must decide what, as of one step. */
export interface Prompt {
  /** The viewer's open decision. A new one is held back until the events before it have played. */
  turn: Update["turn"];
  waiting: number[];
  /** By seat, in epoch milliseconds on the server's clock, which `session.now()` reads. */
  deadlines: Record<number, number | null>;
  /** The viewer's sealed choice, while it waits. */
  chosen: Move | null;
  actions: Offer[];
}

/** One moment of a match, as it is played out. */
export interface Frame<S extends Spec = Spec> extends Prompt {
  /** What to draw. While a step plays, that is what `advance` has made, or else `after`. */
  state: StateOf<S>;
  /** The states on either side of the latest step. */
  before: StateOf<S>;
  after: StateOf<S>;
  /** The event that has the stage, or null at rest. */
  event: EventOf<S> | null;
  /** The latest step's events so far, `event` included. */
  played: EventOf<S>[];
  /** How long `event` has the stage, in milliseconds. CSS has it as `var(--beat)`. */
  beat: number;
  /** Changes with each event. As a `key`, it restarts an animation. */
  cue: string;
  /** The viewer's seat, or null for a spectator. */
  seat: Viewer;
}

/**
 * What a table is drawn from, in live play, for a spectator and in a replay. It also has the fields
 * of `Frame` and `Prompt`.
 */
export interface TableProps<S extends Spec = Spec> extends Frame<S> {
  terms: Terms<S>;
  /** Absent in a replay. */
  session: Session<S> | undefined;
  /** Answers `turn`, unless an answer is already on its way. A refusal is shown for you. */
  move: Session<S>["move"];
  /** Takes one of `actions`. A refusal is shown for you. */
  act: Session<S>["act"];
  /** Goes straight to the end of the step that is playing. */
  skip(): void;
}

/**
 * What the front page needs of a game. The front page loads every game's page, so a heavy one
 * exports this part from `cover.tsx` beside `index.tsx`, and the rest is loaded when the game
 * starts. A game that holds chips gives `buyIn` or `stake`, so that the demo can name the amount
 * before it takes any. With neither, it only warns.
 */
export interface Cover<S extends Spec = Spec> {
  /** One line for the front page. */
  pitch: string;
  /** A picture for the front page, drawn to fill a box of 16 by 9. */
  Emblem: ComponentType;
  /** The options of a match that is started with one click. */
  quick?: CreateOptions<S>;
  /** Whether "Invite a friend" opens a table that its host starts, with a code to read aloud. */
  hosted?: boolean;
  /** At a cash table, the rules' own `buyIn`: the frame then asks newcomers what they bring. */
  buyIn?(rules: Terms<S>["rules"]): { min: number; max: number; default: number };
  /** In a game that has stakes, the rules' own `stake`: the frame then asks before it is taken. */
  stake?(rules: Terms<S>["rules"]): number;
  /** What someone should know before they put chips down, such as "Blinds 5/10". */
  stakesText?(rules: Terms<S>["rules"]): string;
  /**
   * A sentence on what still has a time limit in a match with no clock, such as an answer out of
   * turn. It is shown wherever such a match is offered, and in its rules.
   */
  stillTimed?: string;
}

/** What a move's words may depend on: the state as the viewer has it now, and their seat. */
type Seen<S extends Spec> = Pick<Frame<S>, "state" | "seat">;

/** How a game's table words its moves. Whatever is left out is made from the declared names. */
export interface MoveWords<S extends Spec = Spec> {
  /** What each move is called, where its name will not do. */
  titles?: { [Name in keyof S["types"]["moves"]]?: string };
  /** One value of an argument, such as the name of the card that has some id. */
  value?(arg: string, value: string | number | boolean, seen: Seen<S>): string | undefined;
  /** A whole move, where its title followed by its values will not do. */
  move?(move: MoveOf<S>, seen: Seen<S>): string | undefined;
}

/**
 * The default export of `client-demo/games/GAME/index.tsx`. The demo draws what surrounds the
 * table: joining, the waiting room, reconnecting, refusals, the log, chat, the rules dialog,
 * actions such as resigning, downloads, the result and the replay. It also guards against double
 * clicks, shows a move that is on its way, and sends no second answer to the same turn.
 *
 * `design/*.css` has the colours, the type, and the classes `felt`, `panel`, `button` (with
 * `primary`, `quiet` or `danger`), `tag`, `field`, `row`, `stack`, `muted` and `unseen`. `design/`
 * also has `Dialog`, `Confirm`, `Icon`, `toast` and `sentenceOf`. `pieces/` has `PlayingCard`,
 * `Die`, `Chips`, `Amount`, `SeatPlate`, `Clock`, `Stepper` and `LineField`, and the functions
 * `counted`, `namesOf`, `couldFit`, `isComplete`, `useTurn` and `useLatest`.
 */
export interface GamePage<S extends Spec = Spec> extends Cover<S> {
  /** Only the generic page, which serves games that have no folder, leaves it out. */
  spec?: S;
  /** The rules, shown in a dialog. */
  Help: ComponentType<{ terms: Terms<S> }>;
  /**
   * It is drawn from the first round on, in a grid cell that fills the screen. In CSS, `cqw`
   * measures its width and `var(--height)` is its height. When a turn opens, the parts marked
   * `data-in-view` are scrolled to, and must fit at 360x640, 390x720, 844x390 and 1280x720. With no
   * marks, every button must. A phone on its side is `@media (max-height: 500px) and (orientation:
   * landscape)`.
   */
  Table: ComponentType<TableProps<S>>;
  /**
   * A sentence for the log. With `undefined` the shell words the framework's events; "" is none.
   * `step` holds all the events of the same step.
   */
  describe(
    event: EventOf<S>,
    names: readonly string[],
    viewer: Viewer,
    step: readonly EventOf<S>[],
  ): string | undefined;
  /** Words the result, where "You win" and "A draw" do not fit. With `undefined` the shell does. */
  headline?(state: StateOf<S>, viewer: Viewer): string | undefined;
  /**
   * How many milliseconds an event is shown for. By default, none. A table that falls behind plays
   * faster and then skips, and the events before the viewer's turn get at most 15% of its time.
   * Under reduced motion no event is played, so the table at rest must say all that matters.
   */
  beat?(event: EventOf<S>): number;
  /** Changes a copy of the state as one event did, so that the table does not run ahead. */
  advance?(state: StateOf<S>, event: EventOf<S>, after: StateOf<S>): void;
  /**
   * The actions for which the table has controls of its own. The demo offers the rest. Add `plan`
   * if the table sets moves in advance, with `usePlan` from `slow/use-plan.ts`.
   */
  ownActions?: readonly string[];
  /**
   * The words for moves that are set in advance. Without them, the moves have their declared names,
   * and the game's `meanings` explain them.
   */
  moveWords?: MoveWords<S>;
  /** Labels for the game's exports, by name. */
  exports?: Record<string, string>;
}
