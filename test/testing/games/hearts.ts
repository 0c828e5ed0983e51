import { ArraySchema, defineGame, filter, one, owner, Seat, some, spec, type } from "facedown";
import { highest, tableOf, upTo } from "./table.ts";

const suit = (card) => card >> 3;
const HEARTS = 3;

/** Trick-taking. Hands are sorted, two cards are passed face down, and two are never dealt. */
export function hearts(leak = "none") {
  class Player extends Seat {
    @filter(owner) @type(["uint8"]) hand = new ArraySchema();
    @type("int8") score = 0;
  }
  class Table extends tableOf(Player) {
    @type(["uint8"]) trick = new ArraySchema();
    widow = [];
  }
  const declared = spec({
    id: "hearts",
    state: Table,
    seats: 3,
    phases: ["deal", "pass", "play"],
    moves: { pass: {}, play: {} },
    events: { played: {}, passed: {} },
  });
  const sorted = (cards) => cards.toSorted((one, other) => one - other);

  function takeTrick({ state }) {
    const top = Math.max(...state.trick.filter((card) => suit(card) === suit(state.trick[0])));
    state.active = (state.active + state.trick.indexOf(top)) % 3;
    state.seats[state.active].score -= state.trick.filter((card) => suit(card) === HEARTS).length;
    state.trick = [];
  }

  return defineGame(declared, {
    phases: {
      deal: {
        enter({ state, players, chance, reveal }) {
          state.widow = chance.shuffle(upTo(32));
          for (const each of players)
            each.hand = reveal(sorted(state.widow.splice(-10)), each.seat);
        },
        next: "pass",
      },
      pass: {
        offers: ({ player }) => ({ pass: { cards: some(player.hand, { min: 2, max: 2 }) } }),
        sealed({ reveal, emit }, choices) {
          for (const { seat, player, args } of choices) {
            const cards = reveal(choices[(seat + 2) % 3].args.cards, seat);
            player.hand = sorted([...player.hand.filter((c) => !args.cards.includes(c)), ...cards]);
            emit("passed", { cards }, leak === "every seat hears a pass" ? [0, 1, 2] : seat);
          }
        },
        next: "play",
      },
      play: {
        offers({ state: { trick }, player: { hand } }) {
          const follows = (at) => trick.length > 0 && suit(hand[at]) === suit(trick[0]);
          const places = upTo(hand.length);
          return { play: { at: one(places.some(follows) ? places.filter(follows) : places) } };
        },
        moves: {
          play(context, { at }) {
            const { state, players, player, reveal, emit, end, endTurn } = context;
            const [card] = reveal(player.hand.splice(at, 1));
            const late = player.hand.length < 3;
            const extra = {
              "a late play says if it was forced":
                late && !player.hand.some((held) => suit(held) === suit(card)),
              "the widow goes out a trick early": player.hand.length === 1 && state.widow,
              "the place in a sorted hand": at,
            }[leak];
            emit("played", { card, extra });
            endTurn();
            if (state.trick.push(card) === 3) takeTrick(context);
            if (players.some(({ hand }) => hand.length > 0)) return;
            end(highest(players.map(({ score }) => score)));
          },
        },
      },
    },
  });
}
