import { createCards, playerAt } from "facedown/kits/abilities";
import { getZone } from "facedown/kits/table";
import { testMatch } from "facedown/testing";
import { publish } from "../../rooms/dynasty/publish.ts";
import { createGame } from "../../rooms/dynasty/rules.ts";
import { standardCards } from "../../schema/dynasty/cards.ts";
import { modifierText, sentences } from "../../schema/dynasty/sentences.ts";

const split = (text = "") => text.split(", ").filter(Boolean);

function lay(game, seat, { play, hand, provinces, discards, deck, fate, honor, fallen = 0 }) {
  const fill = (zone, names, placement = {}) => {
    getZone(game.state.board.table, zone, seat).cards = [];
    createCards(game, seat, zone, names, placement);
  };
  for (const name of split(play)) {
    const [card] = createCards(game, seat, "battlefield", [name.replace("bowed ", "")]);
    if (name.startsWith("bowed ")) card.face.counters.bowed = 1;
  }
  fill("hand", split(hand));
  fill("discard pile", split(discards));
  fill("provinces", []);
  game.state.seats[seat].provinces.forEach((province, x) => {
    const name = split(provinces)[x] ?? "hidden Salt Road";
    province.fallen = x >= 4 - fallen;
    const placement = { x, faceUp: !name.startsWith("hidden ") };
    if (!province.fallen)
      createCards(game, seat, "provinces", [name.replace("hidden ", "")], placement);
  });
  if (deck !== undefined) fill("dynasty deck", split(deck));
  if (fate !== undefined) fill("fate deck", split(fate));
  if (honor !== undefined) playerAt(game, seat).stats.honor = honor;
}

function side(table, seat) {
  const handle = table.seat(seat);
  const own = () => handle.view.seats[seat];
  const inPlay = () => Object.values(handle.view.battlefield).filter((card) => card.seat === seat);
  const card = (name) => [...inPlay(), ...own().hand].find((other) => other.name === name);
  const labelled = (label) => {
    const { labels } = handle.view.question;
    const values = Object.values(handle.offers[0].args)[0].of;
    return values.find((value) => labels[value].startsWith(label));
  };
  const assign =
    (move) =>
    (province, ...names) =>
      handle.move(move, { cards: names.map((name) => card(name).id), province });
  return Object.assign(handle, {
    own,
    card,
    labelled,
    army: () =>
      inPlay()
        .map(({ name }) => name)
        .slice(1)
        .join(", "),
    may: () => [...new Set(handle.offers.map(({ name }) => name))].join(" "),
    why: (name) => card(name).modifiers.map(modifierText),
    pass: () => handle.move("pass"),
    /** Makes a move whose argument is one of this seat's cards. */
    with: (move, name) => handle.move(move, { card: card(name).id }),
    use: (name, ability = 0) => handle.move("use", { card: card(name).id, ability }),
    pay: (...names) => names.map((name) => handle.move("produce", { card: labelled(name) })),
    choose: (...names) => handle.move("choose", { cards: names.map(labelled) }),
    attack: assign("attack"),
    defend: assign("defend"),
    /** Plays a strategy, pays with the first producers on offer, and chooses any targets. */
    cast(name, ...targets) {
      handle.move("play", { card: card(name).id });
      while (handle.view.payment)
        handle.move("produce", { card: handle.offers[0].args.card.of[0] });
      if (targets.length > 0) handle.move("choose", { cards: targets.map(labelled) });
    },
  });
}

/**
 * Ann (Reed, 6 honor, 4 gold) against Bo (Ember, 2 honor, 5 gold), with empty hands and only their
 * strongholds in play unless the test says more. Cards are names: "bowed X", "hidden X".
 */
export function duel({
  ann = {},
  bo = {},
  phase = "action",
  active = 0,
  turn = 1,
  cards = standardCards,
} = {}) {
  const table = testMatch(createGame(cards), { players: ["Ann", "Bo"] });
  table.arrange((state) => {
    const game = { rulebook: cards, state };
    lay(game, 0, ann);
    lay(game, 1, bo);
    Object.assign(state, { phase, active, priority: active, turn });
    publish(game);
  });
  const before = table.spectator.events.length;
  return {
    table,
    ann: side(table, 0),
    bo: side(table, 1),
    honor: () => table.state.seats.map(({ honor }) => honor),
    /** Everyone passes until a later turn begins. */
    endTurn() {
      const now = table.state.turn;
      while (table.state.turn === now && !table.state.over) table.toMove.move("pass");
    },
    log: () =>
      table.spectator.events
        .slice(before)
        .flatMap((event) => sentences(event, ["Ann", "Bo"]))
        .map(({ depth, text }) => "  ".repeat(depth) + text),
  };
}
