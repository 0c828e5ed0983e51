import {
  ArraySchema,
  args,
  defineGame,
  filter,
  GameState,
  owner,
  Seat,
  spec,
  type,
} from "facedown";

const [JACK, QUEEN, KING] = [11, 12, 13];

export class Player extends Seat {
  @type("uint8") bet = 1;
  @filter(owner) @type("uint8") card = 0;
}

export class Table extends GameState {
  @type([Player]) seats = new ArraySchema<Player>();
  @type("uint8") passes = 0;
}

export const kuhnPoker = spec({
  id: "kuhn-poker",
  state: Table,
  seats: 2,
  phases: ["deal", "betting", "showdown"],
  moves: { check: {}, bet: {}, call: {}, fold: {} },
  description:
    "Each player antes one chip, and gets a hidden `card`: 11, 12 or 13. After two checks or a call, the higher card wins the other's `bet`.",
  meanings: { check: "Bet nothing.", bet: "Add a chip.", call: "Match the bet.", fold: "Give up." },
  events: { shown: args<{ cards: number[] }>() },
});

const won = (seat: number, chips: number) => ({
  winners: [seat],
  scores: seat === 0 ? [chips, -chips] : [-chips, chips],
});

export const game = defineGame(kuhnPoker, {
  phases: {
    deal: {
      enter({ players, chance, reveal }) {
        const deck = chance.shuffle([JACK, QUEEN, KING]);
        for (const player of players) player.card = reveal(deck.pop() ?? 0, player.seat);
      },
      next: "betting",
    },
    betting: {
      offers({ players, player }) {
        const behind = players.some(({ bet }) => bet > player.bet);
        return { check: !behind, bet: !behind, call: behind, fold: behind };
      },
      moves: {
        check: ({ state, endPhase, endTurn }) => (++state.passes === 2 ? endPhase() : endTurn()),
        bet({ player, endTurn }) {
          player.bet++;
          endTurn();
        },
        call({ player, endPhase }) {
          player.bet++;
          endPhase();
        },
        fold: ({ seat, player, end }) => end(won(1 - seat, player.bet)),
      },
      next: "showdown",
    },
    showdown: {
      enter({ players, reveal, emit, end }) {
        const cards = reveal(players.map(({ card }) => card));
        emit("shown", { cards });
        end(won(cards.indexOf(Math.max(...cards)), Math.max(...players.map(({ bet }) => bet))));
      },
    },
  },
});
