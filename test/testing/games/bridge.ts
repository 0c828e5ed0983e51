import { ArraySchema, defineGame, filter, int, one, Seat, spec, type } from "facedown";
import { highest, tableOf, upTo } from "./table.ts";

const suit = (card) => Math.floor(card / 8);
const DUMMY = 2;

/** Trick-taking, over two deals. Bids are open, and one hand is laid face up after the first lead. */
export function bridge(leak = "none") {
  const seesHand = (viewer, { seat, hand }, { led, round }) =>
    viewer === seat ||
    (seat === DUMMY && led) ||
    (leak === "partners see the last two cards" &&
      round === 2 &&
      hand.length < 3 &&
      viewer === (seat ^ 2));

  class Player extends Seat {
    @filter(seesHand) @type(["uint8"]) hand = new ArraySchema();
    @type("int8") bid = -1;
    @type("uint8") tricks = 0;
  }
  class Table extends tableOf(Player) {
    @type(["uint8"]) trick = new ArraySchema();
    @type("boolean") led = false;
  }
  const declared = spec({
    id: "bridge",
    state: Table,
    seats: 4,
    phases: ["deal", "bid", "play", "gather"],
    moves: { bid: {}, play: {} },
  });
  const playable = ({ trick }, { hand }) => {
    const following = hand.filter((card) => suit(card) === suit(trick[0]));
    return following.length > 0 ? following : hand;
  };

  return defineGame(declared, {
    phases: {
      deal: {
        enter({ state, players, chance, reveal }) {
          const deck = chance.shuffle(upTo(32));
          if (leak !== "the dummy stays open for the next deal") state.led = false;
          for (const player of players) {
            player.hand = reveal(
              deck.splice(-8).sort((a, b) => a - b),
              player.seat,
            );
            player.bid = -1;
          }
        },
        next: "bid",
      },
      bid: {
        offers: ({ player }) => ({ bid: player.bid < 0 && { tricks: int(0, 8) } }),
        moves: {
          bid({ player, endTurn }, { tricks }) {
            player.bid = tricks;
            endTurn();
          },
        },
        next: "play",
      },
      play: {
        offers: ({ state, player }) => ({ play: { card: one(playable(state, player)) } }),
        moves: {
          play({ state, player, reveal, endTurn, endPhase }, { card }) {
            player.hand = player.hand.filter((held) => held !== card);
            if (!state.led) reveal(state.seats[DUMMY].hand);
            state.led = true;
            endTurn();
            if (state.trick.push(reveal(card)) === 4) endPhase();
          },
        },
        next: "gather",
      },
      gather: {
        pause({ players }) {
          const trumps = players[1].hand.filter((card) => suit(card) === 3).length;
          const late = players[1].hand.length === 3;
          return leak === "a pause when trumps run out" && late && trumps === 0 ? 2000 : 1000;
        },
        exit({ state, players, endRound, end, goto }) {
          const trick = state.trick.splice(0);
          const top = Math.max(...trick.filter((card) => [3, suit(trick[0])].includes(suit(card))));
          state.active = (state.active + trick.indexOf(top)) % 4;
          players[state.active].tricks++;
          if (players[0].hand.length > 0) goto("play");
          else if (state.round < 2) endRound();
          else end(highest(players.map(({ tricks }) => tricks)));
        },
        next: "deal",
      },
    },
  });
}
