import {
  ArraySchema,
  args,
  counts,
  defineGame,
  GameState,
  int,
  one,
  Seat,
  some,
  spec,
  text,
  type,
} from "facedown";

class Form extends GameState {
  @type([Seat]) seats = new ArraySchema<Seat>();
  @type("uint8") filled = 0;
}

const declared = spec({
  id: "every-choice",
  state: Form,
  seats: 1,
  phases: ["play"],
  moves: { fill: args() },
});

/** One player fills in a move with every kind of choice, twenty times. */
export const everyChoice = defineGame(declared, {
  phases: {
    play: {
      offers: () => ({
        fill: {
          pick: one(["left", 2, true]),
          picks: some([1, 2, 3, 4], { min: 1, max: 3 }),
          amount: int(-3, 1e12),
          line: text(2, 500),
          goods: counts({ ore: 3, wool: 1, clay: 2 }, { min: 3, max: 5 }),
          extras: counts({ salt: 1 }),
        },
      }),
      moves: {
        fill: ({ state, end }) => void (++state.filled === 20 && end({ winners: [0] })),
      },
    },
  },
});
