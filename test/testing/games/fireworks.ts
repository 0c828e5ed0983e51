import { ArraySchema, defineGame, filter, one, only, positions, Seat, spec, type } from "facedown";
import { tableOf, upTo } from "./table.ts";

const colour = (card) => card >> 2;

/** Hands that only the others see. Seats hint at colours, and build three piles from 0 to 3. */
export function fireworks(leak = "none") {
  const seesHand = (viewer, { seat }, { left }) =>
    viewer !== null && (viewer !== seat || (leak === "own hand once the deck is out" && !left));

  class Player extends Seat {
    @filter(seesHand) @type(["uint8"]) hand = new ArraySchema();
  }
  class Table extends tableOf(Player) {
    @type(["uint8"]) piles = new ArraySchema(0, 0, 0);
    @type("uint8") hints = 6;
    @type("uint8") left = 1;
    deck = [];
  }
  const declared = spec({
    id: "fireworks",
    state: Table,
    seats: { min: 2, max: 4 },
    phases: ["play"],
    moves: { play: {}, hint: {} },
    events: { played: {}, drew: {}, hinted: {} },
  });
  const fits = ({ piles }, card) => piles[colour(card)] === card % 4;

  function draw({ state, players, reveal, emit }, { seat, hand }) {
    const others = positions(players, (other) => other.seat !== seat);
    const card = reveal(state.deck.pop(), others);
    hand.push(card);
    state.left = state.deck.length;
    emit("drew", { seat, card: only(leak === "a draw is told to its seat" ? seat : others, card) });
  }

  return defineGame(declared, {
    setup(context) {
      const { state, players, chance } = context;
      state.deck = chance.shuffle([...upTo(12), ...upTo(12)]);
      for (const player of [...players, ...players, ...players]) draw(context, player);
    },
    phases: {
      play: {
        offers({ state, players, player }) {
          const safe = leak === "only safe plays at the end" && state.left < 2;
          const fitting = positions(player.hand, (card) => safe && fits(state, card));
          const others = players.filter((other) => other !== player && state.hints > 0);
          return {
            play: { at: one(fitting.length > 0 ? fitting : positions(player.hand)) },
            hint: others.map(({ seat, hand }) => ({ to: one([seat]), of: one(hand.map(colour)) })),
          };
        },
        moves: {
          play(context, { at }) {
            const { state, player, reveal, emit, end, endTurn } = context;
            const [card] = reveal(player.hand.splice(at, 1));
            emit("played", { at, card });
            if (fits(state, card)) state.piles[colour(card)]++;
            if (state.left > 0) draw(context, player);
            if (player.hand.length < 2) end();
            else endTurn();
          },
          hint({ state, reveal, emit, endTurn }, { to, of }) {
            const { hand } = state.seats[to];
            const places = reveal(positions(hand, (card) => colour(card) === of));
            const cards = places.map((at) => hand[at]);
            emit("hinted", { to, of, places: leak === "a hint names the cards" ? cards : places });
            state.hints--;
            endTurn();
          },
        },
      },
    },
  });
}
