import type { Definition } from "facedown";
import { pack } from "../../schema/numero/cards.ts";
import type { Numero } from "../../schema/numero/spec.ts";
import { cardsOnTable } from "./table.ts";

/** What holds at a Numero table after every input. */
export const invariants: Definition<Numero>["invariants"] = {
  "every card is in one place": ({ state, rules }) =>
    state.round === 0 ||
    [...state.deck, ...cardsOnTable(state)].sort((a, b) => a - b).join() ===
      pack(rules.level).join(),
  "the counts are true": ({ state }) =>
    state.deckCount === state.deck.length &&
    state.seats.every(({ hand, cardCount }) => hand.length === cardCount),
  "the totals are the sum of the history": ({ state }) =>
    state.seats.every(
      ({ seat, total }) =>
        total === state.history.reduce((sum, { scores }) => sum + (scores[seat] ?? 0), 0),
    ),
};
