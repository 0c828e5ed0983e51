import { ArraySchema, args, defineGame, GameState, int, Seat, spec, type } from "facedown";

export class Race extends GameState {
  @type([Seat]) seats = new ArraySchema<Seat>();
  @type("uint8") count = 0;
  @type("string") news = "";
}

/** Seats take turns to add to a count, and whoever brings it to 12 wins the stakes. */
export function race(state, afterMove) {
  const moves = { add: args() };
  return defineGame(spec({ id: "race", state, seats: 2, phases: ["play"], moves }), {
    stake: () => 100,
    wording: ["news"],
    phases: {
      play: {
        offers: () => ({ add: { amount: int(1, 3) } }),
        moves: {
          add({ state, seat, end, endTurn }, { amount }) {
            state.count += amount;
            afterMove(state, amount);
            if (state.count >= 12) end({ winners: [seat] });
            else endTurn();
          },
        },
      },
    },
  });
}
