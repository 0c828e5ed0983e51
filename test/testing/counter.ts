import { ArraySchema, args, defineGame, GameState, int, Seat, spec, type } from "facedown";

export class Counter extends GameState {
  @type([Seat]) seats = new ArraySchema<Seat>();
  @type("uint16") count = 0;
  @type(["uint8"]) added = new ArraySchema<number>();
  hidden = {};
}

/**
 * Seats take turns to add to a count, until it reaches 12. A test plants a fault by giving other
 * parts: `onAdd` runs in each move, and the rest replace parts of the spec, phase or rules.
 */
export function counter({ onAdd = () => {}, declared = {}, phase = {}, rules = {} } = {}) {
  const names = { state: Counter, seats: 2, phases: ["play"], moves: { add: args() }, ...declared };
  return defineGame(spec({ id: "counter", ...names }), {
    phases: {
      play: {
        offers: () => ({ add: { amount: int(1, 3) } }),
        moves: {
          add(context, { amount }) {
            const { state, seat, end, endTurn } = context;
            state.count += amount;
            state.added.push(amount % 256);
            onAdd(context, amount);
            if (state.count >= 12) end({ winners: [seat] });
            else endTurn();
          },
        },
        ...phase,
      },
    },
    ...rules,
  });
}

/** A real-time game: a number from 0 to 3 is hidden, and `guess` says what a command does. */
export function guessing(guess, rules = {}) {
  const names = { state: Counter, seats: { min: 1, max: 2 }, phases: ["play"] };
  return defineGame(spec({ id: "guessing", joining: "any-time", turnBased: false, ...names }), {
    setup({ state, chance }) {
      state.hidden = { number: chance.int(4), ringAt: 3000 };
    },
    phases: { play: {} },
    commands: { guess },
    alarm: {
      at: ({ state }) => state.hidden.ringAt,
      ring({ state, chance, reveal, now }) {
        state.count = reveal(state.hidden.number);
        state.hidden = { number: chance.int(4), ringAt: now + 3000 };
      },
    },
    ...rules,
  });
}
