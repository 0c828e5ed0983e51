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
