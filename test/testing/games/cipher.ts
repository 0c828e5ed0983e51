import { ArraySchema, defineGame, filter, Seat, some, spec, type } from "facedown";
import { tableOf, upTo } from "./table.ts";

/** A fixed secret. One seat has six guesses at a code that the rules spell out. */
export function cipher(leak = "none") {
  class Table extends tableOf(Seat) {
    @filter(() => leak === "the code is sent") @type(["uint8"]) code = new ArraySchema();
    @type("uint8") tries = 0;
  }
  const names = { phases: ["guess"], moves: { guess: {} }, events: { marked: {} } };

  return defineGame(spec({ id: "cipher", state: Table, seats: 1, ...names }), {
    setup({ state }) {
      state.code = [4, 0, 3, 1];
    },
    phases: {
      guess: {
        offers: () => ({ guess: { digits: some(upTo(6), { min: 4, max: 4 }) } }),
        moves: {
          guess({ state, reveal, emit, end }, { digits }) {
            const right = reveal(digits.filter((digit, at) => digit === state.code[at]).length);
            const helps = leak === "the fifth guess gets a digit" && state.tries === 4;
            emit("marked", { right, first: helps ? state.code[0] : undefined });
            if (right === 4 || ++state.tries === 6) end({ winners: right === 4 ? [0] : [] });
          },
        },
      },
    },
  });
}
