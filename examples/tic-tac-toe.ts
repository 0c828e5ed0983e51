import {
  ArraySchema,
  args,
  defineGame,
  GameState,
  one,
  positions,
  Seat,
  spec,
  type,
} from "facedown";

const LINES = ["012", "345", "678", "036", "147", "258", "048", "246"];
const FREE = -1;

export class Board extends GameState {
  @type([Seat]) seats = new ArraySchema<Seat>();
  @type(["int8"]) cells = new ArraySchema<number>(...Array(9).fill(FREE));
}

export const ticTacToe = spec({
  id: "tic-tac-toe",
  state: Board,
  seats: 2,
  phases: ["play"],
  moves: { mark: args<{ cell: number }>() },
  description: "Three in a line win. Each of `cells` holds the seat that marked it, or -1.",
  meanings: { mark: "Mark the free `cell`. They count from 0 to 8, row by row." },
});

export const game = defineGame(ticTacToe, {
  phases: {
    play: {
      offers: ({ state }) => ({ mark: { cell: one(positions(state.cells, (c) => c === FREE)) } }),
      moves: {
        mark({ state: { cells }, seat, end, endTurn }, { cell }) {
          cells[cell] = seat;
          const won = LINES.some((line) => [...line].every((at) => cells[Number(at)] === seat));
          if (won || !cells.includes(FREE)) end({ winners: won ? [seat] : [] });
          else endTurn();
        },
      },
    },
  },
  imagine: ({ view }) => view,
});
