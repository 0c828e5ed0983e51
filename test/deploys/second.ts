import { ArraySchema, args, defineGame, GameState, int, Seat, spec, type } from "facedown";

class Race extends GameState {
  @type([Seat]) seats = new ArraySchema<Seat>();
  @type("int8") left = 12;
}

const race = spec({
  id: "race",
  state: Race,
  seats: 2,
  phases: ["play"],
  moves: { take: args<{ amount: number }>() },
});

export const game = defineGame(race, {
  version: 2,
  // Version 1 counted up to 12 in `count`. This one counts down in `left`.
  migrate({ state, from }) {
    const old = state as { count?: number };
    if (from < 2) state.left = 12 - (old.count ?? 0);
    delete old.count;
  },
  stake: () => 100,
  phases: {
    play: {
      offers: () => ({ take: { amount: int(1, 4) } }),
      moves: {
        take({ state, seat, end, endTurn }, { amount }) {
          state.left -= amount;
          if (state.left <= 0) end({ winners: [seat] });
          else endTurn();
        },
      },
    },
  },
});
