import type { Dynasty } from "../../../schema/dynasty.ts";
import type { MoveWords } from "../../page.ts";
import { cardsOf } from "./view.ts";

/** The moves, as their buttons have them. Cards have their names, and places count from 1. */
export const moveWords: MoveWords<Dynasty> = {
  titles: {
    pass: "Pass, or end my turn",
    lobby: "Lobby for the Favor with",
    consult: "Give up the Favor to draw a card",
    repel: "Give up the Favor to send home",
    recruit: "Recruit from province",
    discard: "Discard from province",
    legacy: "Search for a Legacy card by banishing",
    produce: "Pay with",
    cancel: "Cancel the payment",
    order: "Apply first",
  },
  value(arg, value, { state }) {
    if (arg === "province" || arg === "ability") return String(Number(value) + 1);
    if (arg !== "card" && arg !== "cards") return state.question?.labels[String(value)];
    const cards = state.seats.flatMap((player) => cardsOf(state, player));
    return cards.find(({ id }) => id === value)?.name ?? "a card that has gone";
  },
};
