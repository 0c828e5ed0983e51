import {
  ArraySchema,
  args,
  defineGame,
  filter,
  GameState,
  int,
  owner,
  Seat,
  spec,
  type,
} from "facedown";
import { GAME, HAND, lay, MOVES, newDeck } from "../overtake.ts";

class Player extends Seat {
  @type("uint8") score = 0;
  @filter(owner) @type(["uint8"]) hand = new ArraySchema<number>();
}

class Table extends GameState {
  @type([Player]) seats = new ArraySchema<Player>();
  @type("uint8") top = 0;
  @type("uint8") played = 0;
  deck: number[] = [];
}

const overtake = spec({
  id: GAME,
  state: Table,
  seats: 2,
  phases: ["play"],
  moves: { lay: args<{ place: number }>() },
});

/** Overtake, as Facedown hosts it. */
export const game = defineGame(overtake, {
  setup({ state, players, chance, reveal }) {
    state.deck = chance.shuffle(newDeck());
    for (const player of players) player.hand = reveal(state.deck.splice(0, HAND), player.seat);
  },
  phases: {
    play: {
      offers: () => ({ lay: { place: int(0, HAND - 1) } }),
      moves: {
        lay({ state, players, player, seat, reveal, endTurn, end }, { place }) {
          lay(state, player, place, state.deck);
          reveal(state.top);
          reveal(player.hand[place], seat);
          if (state.played < MOVES) return endTurn();
          const best = Math.max(...players.map(({ score }) => score));
          end({ winners: players.filter(({ score }) => score === best).map((it) => it.seat) });
        },
      },
    },
  },
});
