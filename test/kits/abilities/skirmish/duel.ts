import { readFileSync } from "node:fs";
import {
  action,
  answer,
  cardsInPlay,
  createCards,
  know,
  loadCards,
  newBoard,
  read,
  resolve,
  usableAbilities,
} from "facedown/kits/abilities";
import { getZone } from "facedown/kits/table";
import { rules } from "./rules.ts";

export const cardText = readFileSync(new URL("cards.json", import.meta.url), "utf8");
export const rulebook = loadCards(rules, [{ name: "cards.json", text: cardText }]);

/** A duel with these cards in play. The state goes through JSON after every move, as in a store. */
export function duel(mine = "", theirs = "", book = rulebook) {
  const play = {
    rulebook: book,
    state: { board: newBoard(book, 2) },
    chance: { shuffle: (items) => items.toReversed() },
  };
  const store = () => {
    play.state = JSON.parse(JSON.stringify(play.state));
  };
  const game = {
    play,
    get board() {
      return play.state.board;
    },
    get question() {
      return game.board.chain.pending;
    },
    put: (seat, zone, names) => createCards(play, seat, zone, names.split(" ").filter(Boolean)),
    id: (name) => cardsInPlay(play).find(({ face }) => face.card === name)?.id,
    player: (seat) => game.board.players[seat].id,
    stats: (name) => know(read(play), game.id(name)).stats,
    zone: (name, seat = 0) =>
      getZone(game.board.table, name, seat)
        .cards.map(({ face }) => face.card)
        .join(" "),
    wounds: () => game.board.players.map(({ counters }) => counters.wounds ?? 0),
    trace: (kind) =>
      game.board.chain.trace
        .filter((line) => !kind || line.kind === kind)
        .map(({ depth, text }) => (kind ? text : "  ".repeat(depth) + text)),
    hit: (name, amount) => action("damage", game.id(name), { amount }),
    do(...steps) {
      resolve(play, ...steps);
      store();
      return game;
    },
    /** Uses the first ability of a card in play, or of a spell from seat 0's hand, for free. */
    use(name) {
      const id = game.id(name) ?? game.put(0, "hand", name)[0].id;
      return game.do(usableAbilities(read(play), id)[0].step);
    },
    say(name, args = {}) {
      answer(play, { name, args });
      store();
      return game;
    },
    option: (label) =>
      Object.values(game.question.offers[0].args)[0].of.find((value) =>
        game.question.labels[value].startsWith(label),
      ),
    choose: (...labels) => game.say("choose", { cards: labels.map(game.option) }),
  };
  game.put(0, "field", mine);
  game.put(1, "field", theirs);
  return game;
}
