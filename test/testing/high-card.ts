import {
  ArraySchema,
  args,
  defineGame,
  filter,
  GameState,
  MapSchema,
  one,
  only,
  owner,
  positions,
  Seat,
  spec,
  type,
} from "facedown";

const sum = (cards) => cards.reduce((total, card) => total + card, 0);

/**
 * Each seat is dealt two cards, discards one by a sealed choice, and draws or stands. The highest
 * total wins. It is honest, but for the leak that is named.
 */
export function highCard(leak = "none") {
  const shown = {
    "missing filter": () => true,
    "wrong filter": (viewer) => viewer !== null,
  };

  class Player extends Seat {
    @filter(shown[leak] ?? owner) @type(["uint8"]) hand = new ArraySchema<number>();
    @type("uint8") cardCount = 0;
    @type("boolean") done = false;
  }

  class Table extends GameState {
    @type([Player]) seats = new ArraySchema<Player>();
    /** What a page tells the backs of the deck's cards apart by. */
    @type(["uint8"]) backs = new ArraySchema<number>();
    @type({ map: "uint8" }) counts = new MapSchema<number>();
    @type("uint8") total = 0;
    deck: number[] = [];
  }

  const declared = spec({
    id: "high-card",
    state: Table,
    seats: { min: 2, max: 3 },
    phases: ["deal", "discard", "draw", "showdown"],
    moves: { discard: args<{ at: number }>(), draw: {}, stand: {} },
    events: { dealt: args<{ seat: number; card?: number }>(), shown: args<{ totals: number[] }>() },
  });

  function deal({ state, reveal, emit }, player) {
    const card = reveal(state.deck.pop(), player.seat);
    player.cardCount = player.hand.push(card);
    state.backs.pop();
    emit("dealt", { seat: player.seat, card: leak === "event" ? card : only(player.seat, card) });
  }

  function discard(player, at) {
    player.hand.splice(at, 1);
    player.cardCount--;
  }

  function finish({ player, endTurn }) {
    player.done = true;
    endTurn();
  }

  return defineGame(declared, {
    phases: {
      deal: {
        enter(context) {
          const { state, players, chance } = context;
          state.deck = chance.shuffle(Array.from({ length: 40 }, (_, card) => card + 1));
          state.backs = state.deck.map((card, place) => (leak === "id" ? 100 + card : place));
          for (const player of [...players, ...players]) deal(context, player);
          if (leak === "total") state.total = sum(players.flatMap(({ hand }) => hand));
          const ranked = players.toSorted((one, other) => sum(one.hand) - sum(other.hand));
          for (const { seat } of leak === "key order" ? ranked : players) {
            state.counts[`seat ${seat}`] = 2;
          }
        },
        next: "discard",
      },
      discard: {
        offers: ({ player }) => ({
          discard: player.cardCount === 2 && { at: one(positions(player.hand)) },
        }),
        ...(leak === "early choice"
          ? {
              who: ({ players }) => players.map(({ seat }) => seat),
              moves: {
                discard({ state, player }, { at }) {
                  discard(player, at);
                  state.total = at;
                },
              },
            }
          : {
              sealed({ state }, choices) {
                for (const { player, args } of choices) discard(player, args.at);
                if (leak === "sealed choice") state.total = choices[0].args.at;
              },
            }),
        next: "draw",
      },
      draw: {
        offers: ({ state, player }) => ({
          draw: !player.done && (leak !== "offer" || state.deck.at(-1) > 20),
          stand: !player.done,
        }),
        moves: {
          draw(context) {
            deal(context, context.player);
            finish(context);
          },
          stand: finish,
        },
        next: "showdown",
      },
      showdown: {
        pause: ({ players }) => (leak === "pause" ? sum(players[0].hand) : 1000),
        exit({ players, reveal, emit, end }) {
          const totals = reveal(players.map(({ hand }) => sum(hand)));
          emit("shown", { totals });
          end({ winners: [totals.indexOf(Math.max(...totals))] });
        },
      },
    },
  });
}
