import { type CardGame, defineEffect, seatOf } from "facedown/kits/abilities";
import { drawCards, getZone } from "facedown/kits/table";

const zone = (game: CardGame, name: string, player: number) =>
  getZone(game.state.board.table, name, seatOf(game, player));

/** Draws fate cards, as far as the deck goes. */
export const draw = defineEffect({
  name: "draw",
  on: "player",
  amount: "unsigned",
  text: ({ does, amount }) => `${does("draw")} ${amount === "1" ? "a card" : `${amount} cards`}`,
  happens: "draw",
  possible: (game, { target, amount }) =>
    amount > 0 && zone(game, "fate deck", target).cards.length > 0,
  perform(play, { target, amount }) {
    const { table } = play.state.board;
    drawCards(table, zone(play, "fate deck", target), zone(play, "hand", target), amount);
  },
});
