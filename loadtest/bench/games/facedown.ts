import { Schema } from "@colyseus/schema";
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

const PIECES = Number(process.env.PIECES ?? 0);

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

class Piece extends Schema {
  @type("uint8") x = 0;
  @type("uint8") y = 0;
  @type("string") kind = "pawn";
}

/** For the scenario `large`: a table with pieces that everyone sees, and that no move changes. */
class LargeTable extends Table {
  @type([Piece]) pieces = new ArraySchema<Piece>(
    ...Array.from({ length: PIECES }, () => new Piece()),
  );
}

const overtake = spec({
  id: GAME,
  state: PIECES > 0 ? (LargeTable as typeof Table) : Table,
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
