// A game of one move, which has every kind of choice, two offers of one name and an action.
import {
  ArraySchema,
  args,
  defineGame,
  filter,
  GameState,
  int,
  one,
  owner,
  Seat,
  some,
  spec,
  type,
  z,
} from "facedown";

class Trader extends Seat {
  @type("uint8") coins = 0;
  @filter(owner) @type(["string"]) goods = new ArraySchema<string>();
}

class Market extends GameState {
  @type([Trader]) seats = new ArraySchema<Trader>();
}

type Trade = { goods: string[]; price: number; stall: string };

const marketSpec = spec({
  id: "market",
  name: "Market",
  state: Market,
  seats: { min: 2, max: 4, default: 2 },
  phases: ["trade"],
  moves: { trade: args<Trade>() },
  actions: { whistle: args<{ tune: string }>() },
  events: { traded: args<Trade & { seat: number }>(), whistled: args<{ tune: string }>() },
  rules: z.object({
    topPrice: z.int().min(5).max(99).default(9).meta({ title: "Highest price" }),
    season: z.enum(["spring", "autumn"]).default("spring").describe("When the market is held"),
    haggling: z.boolean().default(false),
  }),
});

export const market = defineGame(marketSpec, {
  phases: {
    trade: {
      enter({ players }) {
        for (const player of players)
          player.goods = ["<b>salt", "silk", "tea", `map ${player.seat}`];
      },
      offers: ({ player, rules }) => ({
        trade: [
          { goods: some(player.goods, { max: 1 }), price: int(1, 2), stall: one(["day"]) },
          {
            goods: some(player.goods, { min: 2, max: 2 }),
            price: int(3, rules.topPrice),
            stall: one(["day", "night"]),
          },
        ],
      }),
      moves: {
        trade({ seat, player, emit, end }, trade) {
          player.coins += trade.price;
          emit("traded", { seat, ...trade });
          end({ winners: [seat] });
        },
      },
    },
  },
  actions: {
    whistle: {
      offer: () => ({ tune: one(["high", "low"]) }),
      run: ({ emit }, { tune }) => emit("whistled", { tune }),
    },
  },
});
