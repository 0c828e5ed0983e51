// Everyone rolls a hidden die, and one seat guesses whether the total is odd. A miss costs a life.
import {
  ArraySchema,
  args,
  defineGame,
  filter,
  GameState,
  Seat,
  spec,
  type,
  type Viewer,
  z,
} from "facedown";

const ownerUntilShown = (viewer: Viewer, player: { seat: number }, state: { phase: string }) =>
  viewer === player.seat || state.phase === "show";

export class Player extends Seat {
  @type("uint8") lives = 0;
  @filter(ownerUntilShown) @type("uint8") die = 0;
}

export class Table extends GameState {
  @type([Player]) seats = new ArraySchema<Player>();
  @type("boolean") saidOdd = false;
}

export const oddOrEven = spec({
  id: "odd-or-even",
  state: Table,
  seats: { min: 2, max: 4, default: 3 },
  phases: ["roll", "guess", "show"],
  moves: { odd: {}, even: {} },
  description:
    "Everyone rolls a hidden `die`, and the seats take turns to guess whether the total is odd. A miss costs one of your `lives`, and the last player with any wins.",
  meanings: { odd: "Guess that the total is odd.", even: "Guess that the total is even." },
  events: { missed: args<{ seat: number }>() },
  rules: z.object({ lives: z.int().min(1).max(5).default(2).describe("Misses to be out") }),
});

export const game = defineGame(oddOrEven, {
  setup({ players, rules }) {
    for (const player of players) player.lives = rules.lives;
  },
  eliminated: ({ player }) => player.lives === 0,
  phases: {
    roll: {
      enter({ state, players, chance, reveal }) {
        for (const player of state.seats) player.die = 0;
        for (const player of players) player.die = reveal(chance.die(), player.seat);
      },
      next: "guess",
    },
    guess: {
      offers: () => ({ odd: true, even: true }),
      moves: {
        odd({ state, endPhase }) {
          state.saidOdd = true;
          endPhase();
        },
        even({ state, endPhase }) {
          state.saidOdd = false;
          endPhase();
        },
      },
      timeout: () => ({ name: "even" }),
      next: "show",
    },
    show: {
      enter({ state, players, reveal, emit }) {
        const total = reveal(players.map(({ die }) => die)).reduce((sum, die) => sum + die);
        const guesser = state.seats[state.active];
        if (!guesser || state.saidOdd === (total % 2 === 1)) return;
        guesser.lives--;
        emit("missed", { seat: guesser.seat });
      },
      pause: 2000,
      exit({ players, endTurn, endRound, end }) {
        if (players.length === 1) return end({ winners: players.map(({ seat }) => seat) });
        endRound();
        endTurn();
      },
      next: "roll",
    },
  },
});
