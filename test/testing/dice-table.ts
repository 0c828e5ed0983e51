import {
  ArraySchema,
  args,
  defineGame,
  filter,
  GameState,
  int,
  only,
  owner,
  Seat,
  spec,
  type,
} from "facedown";

class Roller extends Seat {
  @type("uint32") chips = 0;
  @filter(owner) @type("uint8") die = 0;
}

class DiceTable extends GameState {
  @type([Roller]) seats = new ArraySchema<Roller>();
  @type("uint32") pot = 0;
}

const diceTable = spec({
  id: "dice-table",
  state: DiceTable,
  seats: { min: 2, max: 3 },
  joining: "between-rounds",
  phases: ["roll", "stake", "show"],
  moves: { stake: args<{ chips: number }>() },
  events: { rolled: args<{ seat: number; die?: number }>() },
});

/** A cash table: each rolls in secret and stakes in secret, and the highest die takes the pot. */
export const game = defineGame(diceTable, {
  buyIn: () => ({ min: 5, max: 50, default: 20 }),
  clock: { turnSeconds: 30 },
  phases: {
    roll: {
      enter({ players, chance, reveal, emit }) {
        for (const player of players) {
          player.die = reveal(chance.die(), player.seat);
          emit("rolled", { seat: player.seat, die: only(player.seat, player.die) });
        }
      },
      next: "stake",
    },
    stake: {
      offers: ({ player }) => ({ stake: { chips: int(0, Math.min(player.chips, 3)) } }),
      timeout: () => ({ name: "stake", args: { chips: 0 } }),
      sealed({ state, reveal }, choices) {
        for (const { player, args } of choices) {
          player.chips -= reveal(args.chips);
          state.pot += args.chips;
        }
      },
      next: "show",
    },
    show: {
      pause: 2000,
      exit({ state, players, reveal, endRound }) {
        const best = players.reduce((one, other) => (other.die > one.die ? other : one));
        best.chips += state.pot;
        state.pot = 0;
        for (const player of players) player.die = 0;
        endRound({ winners: [reveal(best.seat)] });
      },
      next: "roll",
    },
  },
});
