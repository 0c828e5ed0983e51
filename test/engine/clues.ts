import { ArraySchema, args, defineGame, GameState, Seat, spec, text, type } from "facedown";

const BOARD = ["apple", "moon"];

class Table extends GameState {
  @type([Seat]) seats = new ArraySchema<Seat>();
}

const cluesSpec = spec({
  id: "clues",
  state: Table,
  seats: 2,
  phases: ["play"],
  moves: { clue: args<{ word: string }>() },
  events: { rejected: args<{ word: string }>() },
});

/** The players take turns to give a clue, which may not be a word on the board. */
export const clues = defineGame(cluesSpec, {
  phases: {
    play: {
      offers: () => ({ clue: { word: text(1, 20) } }),
      moves: {
        clue({ seat, emit, keepClock, endTurn }, { word }) {
          if (BOARD.includes(word.trim().toLowerCase())) {
            emit("rejected", { word }, seat);
            return keepClock();
          }
          endTurn();
        },
      },
    },
  },
});
