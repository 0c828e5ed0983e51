import { ArraySchema, defineGame, filter, one, only, owner, Seat, spec, type } from "facedown";
import { tableOf } from "./table.ts";

const [GUESS, PEEK, DUEL, TRADE] = [1, 2, 3, 6];
const DECK = [1, 1, 1, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 7, 8];

/** Seats hold one card, and play another to guess it, peek at it, duel with it or trade it. */
export function court(leak = "none") {
  class Suitor extends Seat {
    @filter(owner) @type(["uint8"]) hand = new ArraySchema();
    @type(["uint8"]) played = new ArraySchema();
    @type("boolean") out = false;
  }
  class Table extends tableOf(Suitor) {
    deck = [];
  }
  const declared = spec({
    id: "court",
    state: Table,
    seats: { min: 3, max: 4 },
    phases: ["play"],
    moves: { play: {} },
    events: { peeked: {}, duelled: {}, drew: {} },
  });

  function knockOut({ reveal }, player) {
    player.played.push(...reveal(player.hand.splice(0)));
    player.out = true;
  }

  function act(context, card, { whom, guess }) {
    const { state, player, seat, reveal, emit } = context;
    const other = state.seats[whom];
    const [mine, theirs] = [player.hand[0], other.hand[0]];
    if (card === GUESS && reveal(theirs === guess)) knockOut(context, other);
    if (card === PEEK) emit("peeked", { whom, card: only(seat, reveal(theirs, seat)) });
    if (card === TRADE) [player.hand, other.hand] = [reveal([theirs], seat), reveal([mine], whom)];
    if (card !== DUEL) return;
    const cards = reveal([mine, theirs], [seat, whom]);
    const open = leak === "a tied duel shows the cards" && mine === theirs;
    emit("duelled", { cards: open ? cards : only([seat, whom], cards) });
    if (reveal(Math.sign(mine - theirs))) knockOut(context, mine < theirs ? player : other);
  }

  return defineGame(declared, {
    setup({ state, players, chance, reveal }) {
      state.deck = chance.shuffle(DECK);
      for (const player of players) player.hand = [reveal(state.deck.pop(), player.seat)];
    },
    eliminated: ({ player }) => player.out,
    phases: {
      play: {
        enter({ state, reveal, emit }) {
          state.seats[state.active].hand.push(reveal(state.deck.pop(), state.active));
          const last = leak === "the last draw shows the card set aside" && state.deck.length === 1;
          emit("drew", { aside: last ? state.deck[0] : undefined }, state.active);
        },
        offers: ({ players, player }) => ({
          play: {
            card: one(player.hand),
            whom: one(players.filter((each) => each !== player).map(({ seat }) => seat)),
            guess: one([2, 3, 4, 5, 6, 7, 8]),
          },
        }),
        moves: {
          play(context, { card, ...aim }) {
            const { state, player, reveal, end, endTurn, endPhase } = context;
            player.played.push(...reveal(player.hand.splice(player.hand.indexOf(card), 1)));
            reveal(aim);
            act(context, card, aim);
            const left = state.seats.filter(({ out }) => !out);
            endTurn();
            if (left.length > 1 && state.deck.length > 1) return endPhase();
            const best = Math.max(...reveal(left.map(({ hand }) => hand[0])));
            end({ winners: left.filter(({ hand }) => hand[0] === best).map(({ seat }) => seat) });
          },
        },
        next: "play",
      },
    },
  });
}
