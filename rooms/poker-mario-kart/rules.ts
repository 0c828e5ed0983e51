import { defineGame, type Game, positions, some } from "facedown";
import { fullDeck } from "facedown/kits/cards";
import { catalogue } from "facedown/kits/effects";
import { TIERS } from "../../schema/poker-mario-kart/catalogue.ts";
import {
  BAG_SIZE,
  HAND_SIZE,
  type Kart,
  MOST_DISCARDS,
  pokerMarioKart,
} from "../../schema/poker-mario-kart.ts";
import { imagine } from "./imagine.ts";
import { resolveItems, rollItem, type Variant } from "./items.ts";
import { narrate } from "./narrate.ts";
import { deal, drawCards, fire, payAntes, payPot, showHands, tickDurations } from "./round.ts";

const SHOWDOWN_MS = 5000;

/** The rules, with another tier table or with no rubber-banding if a study asks for that. */
export function createGame({
  tiers = TIERS,
  rubberBanding = true,
}: Partial<Variant> = {}): Game<Kart> {
  for (const [tier, { length }] of Object.entries(tiers)) {
    if (length === 0) throw new RangeError(`The tier "${tier}" needs at least one item`);
  }
  const items = catalogue(Object.values(tiers).flat());

  return defineGame(pokerMarioKart, {
    clock: { turnSeconds: 60 },
    setup({ players, rules }) {
      for (const player of players) player.chips = rules.chips;
    },
    phases: {
      ante: {
        enter: narrate((table, { state, rules }) => {
          payAntes(table, rules.ante + rules.anteStep * (state.round - 1));
          fire(table, "roundStart");
        }),
        next: "itemRoll",
      },
      itemRoll: {
        enter: narrate((table, { players }) => {
          for (const player of players) rollItem(table, player, { tiers, rubberBanding });
        }),
        next: "deal",
      },
      deal: { enter: narrate(deal), next: "itemPlay" },
      itemPlay: {
        offers: ({ player }) => ({ playItems: { items: some(positions(player.items)) } }),
        timeout: () => ({ name: "playItems", args: { items: [] } }),
        sealed: narrate((table, _, choices) => {
          const chosen = choices.map(({ args }) => ("items" in args ? args.items : []));
          resolveItems(table, items, chosen);
        }),
        next: "draw",
      },
      draw: {
        // Positions, not cards, so that the offer tells a Blind player nothing.
        offers: ({ player }) => ({
          draw: { discard: some(positions(player.hand), { max: MOST_DISCARDS }) },
        }),
        timeout: () => ({ name: "draw", args: { discard: [] } }),
        sealed: narrate((table, _, choices) => {
          const chosen = choices.map(({ args }) => ("discard" in args ? args.discard : []));
          drawCards(table, chosen);
        }),
        next: "showdown",
      },
      showdown: {
        enter: narrate((table) => {
          fire(table, "beforeShowdown");
          showHands(table);
          fire(table, "afterShowdown");
          payPot(table);
        }),
        pause: SHOWDOWN_MS,
        next: "roundEnd",
      },
      roundEnd: {
        enter: narrate((table) => {
          fire(table, "roundEnd");
          tickDurations(table);
        }),
        exit: ({ state, players, endRound }) =>
          endRound({ winners: state.roundWinners, scores: players.map(({ chips }) => chips) }),
        next: ({ players }) => (players.every(({ chips }) => chips > 0) ? "ante" : "gameOver"),
      },
      gameOver: {
        enter({ players, end }) {
          const scores = players.map(({ chips }) => chips);
          end({ winners: positions(scores, (chips) => chips > 0), scores });
        },
      },
    },
    invariants: {
      "no chip is made or lost": ({ state, rules }) =>
        state.round === 0 ||
        state.seats.reduce((sum, { chips }) => sum + chips, state.pot + state.lostChips) ===
          2 * rules.chips,
      "hands, deck and discards are the 52 cards": ({ state }) => {
        const cards = state.deck.concat(state.discards, ...state.seats.map(({ hand }) => hand));
        const distinct = new Set(cards);
        return cards.length === 52 && fullDeck().every((card) => distinct.has(card));
      },
      "a dealt hand has five cards": ({ state, players }) =>
        state.round === 0 ||
        players.every(
          ({ hand, cardCount }) => hand.length === HAND_SIZE && cardCount === HAND_SIZE,
        ),
      "a bag holds five items at most": ({ players }) =>
        players.every((player) => player.items.length <= BAG_SIZE),
    },
    imagine,
  });
}

/** Poker Mario Kart, as it is served. */
export const game = createGame();
