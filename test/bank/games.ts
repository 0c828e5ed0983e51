import { ArraySchema, args, defineGame, GameState, int, Seat, spec, type, z } from "facedown";

class Giver extends Seat {
  @type("number") chips = 0;
}

class Tab extends GameState {
  @type([Giver]) seats = new ArraySchema();
}

/** A cash table at which, each round, the first seat hands the second as many chips as it likes. */
export const giving = defineGame(
  spec({
    id: "giving",
    state: Tab,
    seats: { min: 2, max: 3 },
    joining: "between-rounds",
    phases: ["give"],
    moves: { give: args(), mint: {} },
  }),
  {
    buyIn: () => ({ min: 10, max: 10_000, default: 100 }),
    phases: {
      give: {
        who: ({ players }) => players[0].seat,
        offers: ({ player }) => ({ give: { amount: int(0, player.chips) }, mint: true }),
        moves: {
          give({ players, endPhase }, { amount }) {
            players[0].chips -= amount;
            players[1].chips += amount;
            endPhase();
          },
          mint({ player, endPhase }) {
            player.chips++;
            endPhase();
          },
        },
        exit: ({ endRound }) => endRound(),
        next: "give",
      },
    },
  },
);

/** A staked game that the first seat wins by saying so. */
export const claiming = defineGame(
  spec({
    id: "claiming",
    state: Tab,
    seats: 2,
    phases: ["claim"],
    moves: { win: {} },
    rules: z.object({ stake: z.int().default(500) }),
  }),
  {
    stake: ({ stake }) => stake,
    phases: {
      claim: {
        offers: () => ({ win: true }),
        moves: { win: ({ seat, end }) => end({ winners: [seat] }) },
      },
    },
  },
);
