import { ArraySchema, args, defineGame, GameState, int, Seat, spec, type } from "facedown";

/** Whoever takes the last stone wins. */
export class Heap extends GameState {
  @type([Seat]) seats = new ArraySchema<Seat>();
  @type("uint8") stones = 21;
}

const moves = { take: args<{ count: number }>() };

/** A tiny game of skill: take one to three stones in turn. */
export const nim = defineGame(spec({ id: "nim", state: Heap, seats: 2, phases: ["play"], moves }), {
  phases: {
    play: {
      offers: ({ state }) => ({ take: { count: int(1, Math.min(3, state.stones)) } }),
      moves: {
        take({ state, seat, end, endTurn }, { count }) {
          state.stones -= count;
          if (state.stones === 0) end({ winners: [seat] });
          else endTurn();
        },
      },
    },
  },
});
