import * as fd from "facedown";
import { ArraySchema, filter, GameState, owner, Seat, type } from "facedown";

export class Player extends Seat {
  @type("uint8") bet = 1;
  @filter(owner) @type("uint8") card = 0;
}

export class Table extends GameState {
  @type([Player]) seats = new ArraySchema<Player>();
  @type("uint8") passes = 0;
}

export const kuhnPoker = fd.spec({
  id: "kuhn-poker",
  state: Table,
  seats: 2,
  phases: ["deal", "betting", "showdown"],
  moves: { check: {}, bet: {}, call: {}, fold: {} },
  events: { shown: fd.args<{ cards: number[] }>() },
});

export const game = fd.defineGame(kuhnPoker, {
  phases: {
    deal: {
      enter({ players, chance, reveal }) {
        const deck = chance.shuffle([11, 12, 13]);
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
        fold: ({ seat, end }) => end({ winners: [1 - seat] }),
      },
      next: "showdown",
    },
    showdown: {
      enter({ players, reveal, emit, end }) {
        const cards = reveal(players.map(({ card }) => card));
        emit("shown", { cards });
        end({ winners: [cards.indexOf(Math.max(...cards))] });
      },
    },
  },
});
