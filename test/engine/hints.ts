import { ArraySchema, args, defineGame, GameState, int, Seat, spec, type } from "facedown";

class Guesser extends Seat {
  @type("uint8") coins = 2;
}

class Table extends GameState {
  @type([Guesser]) seats = new ArraySchema<Guesser>();
  die = 0;
}

const hints = spec({
  id: "hints",
  state: Table,
  seats: 2,
  phases: ["play"],
  moves: { guess: args<{ value: number }>() },
  actions: { buyHint: args<{ above: number }>() },
  events: { hint: args<{ above: number; isTrue: boolean }>() },
});

/** The manual's example of an action: players guess a hidden die in turn, and may buy hints. */
export const game = defineGame(hints, {
  setup({ state, chance }) {
    state.die = chance.die();
  },
  phases: {
    play: {
      offers: () => ({ guess: { value: int(1, 6) } }),
      moves: {
        guess({ state, seat, reveal, end, endTurn }, { value }) {
          if (reveal(value === state.die)) end({ winners: [seat] });
          else endTurn();
        },
      },
    },
  },
  actions: {
    buyHint: {
      offer: ({ player }) => player.coins > 0 && { above: int(1, 5) },
      run({ state, seat, player, reveal, emit }, { above }) {
        player.coins--;
        emit("hint", { above, isTrue: reveal(state.die > above, seat) }, seat);
      },
    },
  },
});
