import * as fd from "facedown";
import { ArraySchema, filter, GameState, owner, Seat, type } from "facedown";

class Player extends Seat {
  @filter(owner) @type("uint8") die = 0;
}

class Table extends GameState {
  @type([Player]) seats = new ArraySchema<Player>();
}

const names = { id: "guess", state: Table, seats: 2, phases: ["roll", "guess"] };

/** Each rolls a die, and both guess the sum at once. Whoever is closer wins. */
export const game = fd.defineGame(fd.spec(names), {
  phases: {
    roll: {
      enter({ players, chance, reveal }) {
        for (const player of players) player.die = reveal(chance.die(), player.seat);
      },
      next: "guess",
    },
    guess: {
      offers: () => ({ guess: { sum: fd.one([2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]) } }),
      sealed({ players: [first, second], end }, choices) {
        const scores = choices.map(({ args }) => -Math.abs(args.sum - first.die - second.die));
        end({ winners: fd.positions(scores, (score) => score === Math.max(...scores)), scores });
      },
    },
  },
  imagine: ({ view }, chance) => ({
    ...view,
    seats: view.seats.map((player) => ({ ...player, die: player.die ?? chance.die() })),
  }),
});
