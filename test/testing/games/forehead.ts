import { ArraySchema, defineGame, filter, int, Seat, spec, type } from "facedown";
import { highest, tableOf, upTo } from "./table.ts";

/** Cards that only the others see. Seats raise a guess at the total until one of them doubts it. */
export function forehead(leak = "none") {
  const seesCard = (viewer, { seat }, { phase }) =>
    phase === "show" || (viewer !== seat && (viewer !== null || leak === "spectators see all"));

  class Player extends Seat {
    @filter(seesCard) @type("uint8") card = 0;
    @type("uint8") points = 0;
  }
  class Table extends tableOf(Player) {
    @type("uint8") guess = 0;
    @type(["uint8"]) unseen = new ArraySchema();
    deck = [];
  }
  const declared = spec({
    id: "forehead",
    state: Table,
    seats: { min: 2, max: 4 },
    phases: ["deal", "guess", "show"],
    moves: { raise: {}, doubt: {} },
  });
  const total = (players) => players.reduce((sum, { card }) => sum + card, 0);

  return defineGame(declared, {
    setup({ state, chance }) {
      state.deck = chance.shuffle(upTo(24).map((card) => card >> 1));
    },
    phases: {
      deal: {
        enter({ state, players, reveal }) {
          state.guess = 0;
          for (const player of players) {
            const others = players.filter((each) => each !== player).map(({ seat }) => seat);
            player.card = reveal(state.deck.pop(), others);
          }
          const counts = leak === "the last deal lists the deck" && state.round === 5;
          if (counts) state.unseen = state.deck.toSorted();
        },
        next: "guess",
      },
      guess: {
        offers({ state: { guess, round }, players }) {
          const capped = leak === "late raises stop at the total" && round > 3;
          const most = Math.min(guess + 9, capped ? total(players) : 50);
          return { raise: { to: int(guess + 1, most) }, doubt: guess > 0 || most === 0 };
        },
        moves: {
          raise({ state, endTurn }, { to }) {
            state.guess = to;
            endTurn();
          },
          doubt: ({ endPhase }) => endPhase(),
        },
        next: "show",
      },
      show: {
        enter({ state, players, reveal }) {
          reveal(players.map(({ card }) => card));
          if (state.guess > total(players)) players[state.active].points++;
        },
        pause: 1000,
        exit({ state, players, endRound, end }) {
          if (state.round < 5) endRound();
          else end(highest(players.map(({ points }) => points)));
        },
        next: "deal",
      },
    },
  });
}
