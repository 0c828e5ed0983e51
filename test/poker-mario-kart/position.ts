import { cardsText, fullDeck, parseCards } from "facedown/kits/cards";
import { addEffect } from "facedown/kits/effects";
import { testMatch } from "facedown/testing";
import { game } from "../../rooms/poker-mario-kart/rules.ts";
import { EFFECTS } from "../../schema/poker-mario-kart/catalogue.ts";
import { describeEvent } from "../../schema/poker-mario-kart/log.ts";

export const ANN = "Ks Qd 9h 7c 4s";
export const BO = "Ah Jc 8d 6s 3h";

/**
 * Ann and Bo about to play items in round 1. `deck` is the top of the deck, and the other cards
 * follow from the highest down. With `onlyDeck` they are discards instead.
 */
export function position({
  hands = [ANN, BO],
  deck = "",
  onlyDeck = false,
  bags = [[], []],
  effects = [[], []],
  chips = undefined,
  rules = {},
  variant = game,
} = {}) {
  const match = testMatch(variant, { players: ["Ann", "Bo"], rules });
  match.arrange((state) => {
    const placed = parseCards([...hands, deck].join(" "));
    const others = fullDeck()
      .filter((card) => !placed.includes(card))
      .reverse();
    state.deck = [...parseCards(deck), ...(onlyDeck ? [] : others)];
    state.discards = onlyDeck ? others : [];
    for (const player of state.seats) {
      player.hand = parseCards(hands[player.seat]);
      player.items = [...bags[player.seat]];
      player.chips = chips?.[player.seat] ?? player.chips;
      for (const id of effects[player.seat]) addEffect(player, EFFECTS.get(id));
    }
  });
  const [ann, bo] = match.players;
  const both = (name, field, first, second) => {
    ann.move(name, { [field]: first });
    return bo.move(name, { [field]: second });
  };
  const table = {
    match,
    ann,
    bo,
    /** Both play these bag positions: by default, all that the position gave them. */
    play: (first = [...bags[0].keys()], second = [...bags[1].keys()]) =>
      both("playItems", "items", first, second),
    draw: (first = [], second = []) => both("draw", "discard", first, second),
    /** Plays out the round with no more items or draws, up to the next decision. */
    finishRound() {
      if (match.state.phase === "itemPlay") table.play([], []);
      if (match.state.phase === "draw") table.draw();
      return match.endPause();
    },
    hands: () => match.state.seats.map(({ hand }) => cardsText(hand)),
    chips: () => match.state.seats.map((player) => player.chips),
    effects: () => match.state.seats.map((player) => player.effects.map(({ id }) => id)),
    /** The last step as one viewer reads it. */
    log: (viewer) =>
      match.match.events(match.steps.at(-1), viewer).map((e) => describeEvent(e, ["Ann", "Bo"])),
  };
  return table;
}
