import { defineGame, one } from "facedown";
import { beats, gameSpec, HIGHEST } from "../../schema/my-game.ts";

const HAND = 5;
const DECK = Array.from({ length: HIGHEST }, (_, index) => index + 1);

/** Both players lay a card face down, and the better one takes the trick. */
export const game = defineGame(gameSpec, {
  phases: {
    deal: {
      enter({ state, players, chance, reveal }) {
        state.deck = chance.shuffle(DECK);
        for (const player of players) {
          const cards = state.deck.splice(0, HAND).sort((a, b) => a - b);
          // `reveal` sends nothing. It tells the leak check who may now know what.
          player.hand = reveal(cards, player.seat);
        }
      },
      next: "play",
    },
    play: {
      // The one statement of what is legal. Checks, bots and buttons all come from it.
      offers: ({ player }) => ({ play: { card: one(player.hand) } }),
      // The engine holds each choice until both have been made.
      sealed({ players, reveal, emit }, choices) {
        for (const { player, args } of choices) {
          player.played = reveal(args.card);
          player.hand = player.hand.filter((card) => card !== args.card);
        }
        const cards = players.map(({ played }) => played);
        for (const player of players) {
          if (!cards.some((card) => beats(player.played, card))) continue;
          player.tricks++;
          emit("trick", { cards, winner: player.seat });
        }
      },
      pause: 1000,
      next: "score",
    },
    score: {
      enter({ players, rules, end }) {
        const winner = players.find(({ tricks }) => tricks === rules.tricksToWin);
        if (winner) end({ winners: [winner.seat], scores: players.map(({ tricks }) => tricks) });
      },
      next: "play",
    },
  },
  invariants: {
    "each trick takes one card from each hand": ({ players }) => {
      const played = players.reduce((sum, { tricks }) => sum + tricks, 0);
      return players.every(({ hand }) => hand.length === HAND - played);
    },
  },
});
