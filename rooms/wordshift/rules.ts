import { defineGame, one, type SeatContext, type StateOf } from "facedown";
import { DIRECTIONS, type Direction } from "../../schema/wordshift/words.ts";
import { type Wordshift, wordshift } from "../../schema/wordshift.ts";
import { type Board, lookOf } from "./board.ts";
import { parse, type Sentence } from "./grammar.ts";
import { levelCalled } from "./levels.ts";
import { advance, takeBack } from "./past.ts";
import { playTurn } from "./turn.ts";

/** The board in a state, or in a view, which has no `nextId`. */
export function boardOf({ width, height, pieces, nextId }: StateOf<Wordshift>): Board {
  const listed = Object.values(pieces);
  return { width, height, pieces: listed, nextId: nextId ?? (listed.at(-1)?.id ?? 0) + 1 };
}

/** Puts a board in play, with nothing to undo. */
export function lay(state: StateOf<Wordshift>, { pieces, ...rest }: Board): void {
  Object.assign(state, rest, { lost: false, past: [] });
  state.pieces = Object.fromEntries(pieces.map((piece) => [piece.id, { ...piece }]));
  state.sentences = [...parse(pieces).rules];
}

/** The rules of one list that another lacks, each once. */
function onlyIn(these: readonly Sentence[], those: readonly Sentence[]) {
  const text = ({ subject, property }: Sentence) => `${subject} ${property}`;
  const rules = new Map(these.map((rule) => [text(rule), rule]));
  for (const rule of those) rules.delete(text(rule));
  return [...rules.values()].map(({ subject, property }) => ({ subject, property }));
}

/** Lists the rules now in force, and tells which are new and which are gone. */
function showRules(
  { state, emit }: SeatContext<Wordshift>,
  { rules } = parse(boardOf(state).pieces),
): void {
  for (const rule of onlyIn(state.sentences, rules)) emit("ruleBroken", rule);
  for (const rule of onlyIn(rules, state.sentences)) emit("ruleMade", rule);
  state.sentences = [...rules];
}

function finishTurn(
  { state, players, end, endTurn }: SeatContext<Wordshift>,
  { won = false, passed = false } = {},
) {
  state.movesLeft--;
  state.passed = passed;
  if (won) end({ winners: players.map(({ seat }) => seat), reason: "solved" });
  else if (state.movesLeft === 0) end({ reason: "out-of-moves" });
  else endTurn();
}

function step(context: SeatContext<Wordshift>, { direction }: { direction: Direction }): void {
  const { state, seat, emit } = context;
  const turn = playTurn(boardOf(state), direction);
  const won = turn.winners.length > 0;
  advance(state, turn.board.pieces, turn.lost);
  state.nextId = turn.board.nextId;
  emit("stepped", { seat, direction, walked: turn.walked, pushed: turn.pushed });
  showRules(context, turn.table);
  for (const change of turn.changed) emit("changed", change);
  for (const piece of turn.destroyed) emit("destroyed", piece);
  if (won) emit("won", { ids: turn.winners });
  if (turn.lost) emit("lost", {});
  finishTurn(context, { won });
}

function pass(context: SeatContext<Wordshift>): void {
  context.emit("passed", { seat: context.seat });
  finishTurn(context, { passed: true });
}

/** The rules of Wordshift. */
export const game = defineGame(wordshift, {
  wording: ["hint"],
  setup({ state, rules }) {
    const { title, hint, board } = levelCalled(rules.level);
    Object.assign(state, { title, hint, movesLeft: rules.moveLimit });
    lay(state, board);
  },
  phases: {
    play: {
      offers: ({ state, rules, players }) => ({
        step: !state.lost && { direction: one(DIRECTIONS) },
        undo: state.past.length > 0,
        restart: state.lost || lookOf(boardOf(state)) !== lookOf(levelCalled(rules.level).board),
        pass: players.length > 1,
      }),
      moves: {
        step,
        pass,
        undo(context) {
          takeBack(context.state);
          context.emit("tookBack", { seat: context.seat });
          showRules(context);
          finishTurn(context);
        },
        restart(context) {
          advance(context.state, levelCalled(context.rules.level).board.pieces, false);
          context.emit("restarted", { seat: context.seat });
          showRules(context);
          finishTurn(context);
        },
      },
      // Any step could spoil the puzzle, so a late seat only loses its turn, even if it is alone.
      timeout(context) {
        pass(context);
        return null;
      },
    },
  },
  invariants: {
    "every piece is on the board, under its own id": ({ state }) =>
      Object.entries(state.pieces).every(
        ([key, { id, x, y }]) =>
          key === `${id}` && id < state.nextId && x < state.width && y < state.height,
      ),
    "the rules listed are those that the board spells": ({ state }) =>
      JSON.stringify(state.sentences) === JSON.stringify(parse(boardOf(state).pieces).rules),
    "a lost level can be undone": ({ state }) => !state.lost || state.past.length > 0,
  },
});
