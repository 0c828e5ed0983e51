import { ArraySchema, defineGame, filter, one, owner, positions, Seat, spec, type } from "facedown";
import { highest, tableOf, upTo } from "./table.ts";

/** A draft in ordinary turns, over three ages. One pack goes round, and its last card is burnt. */
export function market(leak = "none") {
  class Buyer extends Seat {
    @filter(owner) @type(["uint8"]) pack = new ArraySchema();
    @filter(owner) @type(["uint8"]) kept = new ArraySchema();
  }
  class Table extends tableOf(Buyer) {
    @type("uint8") age = 0;
    @type("int8") leader = -1;
    deck = [];
  }
  const declared = spec({
    id: "market",
    state: Table,
    seats: { min: 2, max: 4 },
    phases: ["open", "pick"],
    moves: { keep: {} },
    events: { kept: {}, burnt: {} },
  });
  const worth = ({ kept }) => kept.reduce((sum, card) => sum + (card % 7), 0);

  return defineGame(declared, {
    setup({ state, chance }) {
      state.deck = chance.shuffle(upTo(40));
    },
    phases: {
      open: {
        enter({ state, players, reveal, end }) {
          if (++state.age > 3) return end(highest(reveal(players.map(worth))));
          const pack = state.deck.splice(-2 * players.length - 1);
          state.seats[state.active].pack = reveal(pack, state.active);
          if (leak !== "the leader is named in the last age" || state.age < 3) return;
          [state.leader] = highest(players.map(worth)).winners;
        },
        next: "pick",
      },
      pick: {
        offers: ({ player }) => ({ keep: { at: one(positions(player.pack)) } }),
        moves: {
          keep({ state, player, reveal, emit, endTurn, endPhase }, { at }) {
            const [card] = player.pack.splice(at, 1);
            player.kept.push(card);
            emit("kept", { odd: leak === "a pick tells its colour" ? card % 2 : undefined });
            endTurn();
            const left = player.pack.splice(0);
            if (left.length > 1) {
              state.seats[state.active].pack = reveal(left, state.active);
              return;
            }
            const shown = leak === "the last age's burnt card is shown" && state.age === 3;
            emit("burnt", { card: shown ? left[0] : undefined });
            endPhase();
          },
        },
        next: "open",
      },
    },
  });
}
