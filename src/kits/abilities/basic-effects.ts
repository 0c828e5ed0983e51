import { z } from "zod";
import { findCard } from "../table/index.ts";
import { cardsInPlay, createCards, seatOf, sendCard } from "./board.ts";
import { PERIODS } from "./card-data.ts";
import { defineEffect, type Effect } from "./effect.ts";
import { LAYERS } from "./layers.ts";
import { changeText, withArticle } from "./phrases.ts";

const modify = defineEffect({
  name: "modify",
  on: "either",
  amount: "signed",
  params: ({ stat }) =>
    z.object({
      stat,
      layer: z.enum(LAYERS).default("add"),
      until: z.enum(PERIODS).default("game"),
    }),
  text: ({ does, amount, params: { stat, layer = "add", until = "game" } }) =>
    changeText(does, stat, layer, amount) + (until === "game" ? "" : ` until the ${until} ends`),
  perform(
    { state: { board } },
    { target, source, amount, params: { stat, layer = "add", until = "game" } },
  ) {
    // An aura's order is its card's id, so this falls after every card so far and before the next.
    const order = board.table.lastId + 0.5;
    board.modifiers.push({
      subject: target,
      property: stat,
      layer,
      amount,
      until,
      order,
      source: source?.card ?? "the rules",
    });
  },
});

const destroy = defineEffect({
  name: "destroy",
  on: "card",
  text: ({ to }) => `destroy ${to}`,
  possible: (game, { target }) => cardsInPlay(game).some(({ id }) => id === target),
  perform({ state }, { target }) {
    const found = findCard(state.board.table, target);
    if (found) found.card.face.doomed = true;
  },
});

const move = defineEffect({
  name: "move",
  on: "card",
  params: ({ zone }) => z.object({ zone }),
  text: ({ to, params }) => `move ${to} to the ${params.zone}`,
  perform(play, { target, params }) {
    sendCard(play, target, params.zone);
  },
});

const create = defineEffect({
  name: "create",
  on: "player",
  params: ({ card, zone }) => z.object({ card, zone }),
  text: ({ does, params }) => `${does("add")} ${withArticle(params.card)} to the ${params.zone}`,
  perform(play, { target, params }) {
    const seat = seatOf(play, target);
    if (seat !== undefined) createCards(play, seat, params.zone, [params.card]);
  },
});

const die = defineEffect({
  name: "die",
  on: "card",
  happens: "die",
  perform(play, { target }) {
    sendCard(play, target, play.rulebook.graveyard);
  },
});

const enter = defineEffect({ name: "enter", on: "card", happens: "enter play" });

/** The effects and events that every game has. */
export const BASIC_EFFECTS: readonly Effect[] = [modify, destroy, move, create, die, enter];
