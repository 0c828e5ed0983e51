import {
  ArraySchema,
  apart,
  args,
  counts,
  type Definition,
  defineGame,
  filter,
  GameState,
  one,
  positions,
  Seat,
  seatsOfTeam,
  spec,
  team,
  text,
  type,
} from "facedown";

export class Trader extends Seat {
  @filter(team) @type("string") team = "";
  @filter(team) @type(["string"]) hand = new ArraySchema<string>();
}

export class Stalls extends GameState {
  @type([Trader]) seats = new ArraySchema<Trader>();
  @type("string") onOffer = "";
}

export const declared = spec({
  id: "flea-market",
  state: Stalls,
  seats: { min: 2, max: 5, default: 3 },
  phases: ["trade", "count"],
  moves: {
    cry: args<{ words: string }>(),
    swap: args<{ give: Record<string, number>; get: Record<string, number> }>(),
    drop: args<{ at: number }>(),
    audit: {},
    done: {},
    accept: {},
    decline: {},
  },
  actions: { pinch: args<{ from: number }>() },
  events: { shown: args<{ hands: string[] }>() },
});

const GOODS = { ore: 2, wool: 1 };

/** The seat in turn cries offers, which the others may answer. Even and odd seats are teams. */
export const rules: Definition<typeof declared> = {
  setup({ players }) {
    for (const player of players) {
      Object.assign(player, { team: ["even", "odd"][player.seat % 2], hand: ["cup", "hat"] });
    }
  },
  wholeTurn: true,
  phases: {
    trade: {
      mayAnswer: ({ state, players }) => (state.onOffer ? players.map(({ seat }) => seat) : []),
      offers: ({ state, seat, player }) =>
        seat !== state.active
          ? { accept: true, decline: true }
          : {
              cry: { words: text(1, 20) },
              swap: apart(
                { give: counts(GOODS, { min: 1 }), get: counts(GOODS, { min: 1 }) },
                "give",
                "get",
              ),
              drop: { at: one(positions(player.hand)) },
              audit: true,
              done: true,
            },
      moves: {
        cry: ({ state }, { words }) => Object.assign(state, { onOffer: words }),
        swap() {},
        drop: ({ player }, { at }) => player.hand.splice(at, 1),
        audit: ({ goto }) => goto("count"),
        done: ({ endTurn }) => endTurn(),
        accept: ({ state }) => Object.assign(state, { onOffer: "" }),
        decline() {},
      },
      timeout: () => ({ name: "done" }),
    },
    count: {
      who: ({ state }) => (state.active + 1) % state.seats.length,
      offers: () => ({ done: true }),
      moves: { done: ({ goto }) => goto("trade") },
    },
  },
  actions: {
    pinch: {
      offer: ({ players }) => ({ from: one(players.map(({ seat }) => seat)) }),
      run: ({ state }, { from }) => state.seats[from]?.hand.reverse(),
    },
  },
  chat: ({ players, state }) => ({
    table: { speak: [state.active], hear: "everyone" },
    even: { speak: seatsOfTeam(players, "even") },
  }),
  onEnd({ players, emit, reveal }) {
    emit("shown", { hands: reveal(players.map(({ hand }) => hand.join())) });
    return { scores: players.map(({ hand }) => hand.length) };
  },
};

export const fleaMarket = defineGame(declared, rules);
