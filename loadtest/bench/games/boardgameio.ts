import { GAME, HAND, isPlace, lay, MOVES, newDeck, type Pile } from "../overtake.ts";
import { peer } from "../peers.ts";

const { INVALID_MOVE } = peer<{ INVALID_MOVE: string }>("boardgame.io/core");

interface Player {
  hand: number[];
  score: number;
}

/** What boardgame.io calls `G`. */
export interface Table extends Pile {
  deck: number[];
  seats: Player[];
}

interface Context {
  G: Table;
  playerID: string;
  random: { Shuffle(cards: number[]): number[] };
}

/** Overtake, as boardgame.io hosts it. */
export const game = {
  name: GAME,
  minPlayers: 2,
  maxPlayers: 2,
  disableUndo: true,
  setup({ random }: Context): Table {
    const deck = random.Shuffle(newDeck());
    const seats = [0, 1].map(() => ({ hand: deck.splice(0, HAND), score: 0 }));
    return { top: 0, played: 0, deck, seats };
  },
  playerView: ({ G: { top, played, seats }, playerID }: Context) => ({
    top,
    played,
    seats: seats.map((player, seat) => (`${seat}` === playerID ? player : { score: player.score })),
  }),
  turn: { minMoves: 1, maxMoves: 1 },
  moves: {
    lay: {
      // It draws from the deck, which a client does not have.
      client: false,
      move: ({ G, playerID }: Context, place: unknown) =>
        isPlace(place) ? lay(G, G.seats[Number(playerID)] as Player, place, G.deck) : INVALID_MOVE,
    },
  },
  endIf: ({ G }: Context) => G.played === MOVES && { scores: G.seats.map(({ score }) => score) },
};
