import type { Definition, StateOf } from "facedown";
import { type Cards, deckOf } from "../../schema/dynasty/cards.ts";
import type { Dynasty } from "../../schema/dynasty.ts";
import { zoneOf } from "./duel.ts";

const everyCard = ({ board }: StateOf<Dynasty>) => board.table.zones.flatMap(({ cards }) => cards);

/** What must be true of a game with these cards after every input. */
export function invariants(rulebook: Cards): Definition<Dynasty>["invariants"] {
  return {
    "no card is lost": ({ state, rules, version }) =>
      state.turn === 0 ||
      [rules.hostClan, rules.guestClan].every((clan, seat) => {
        const held = everyCard(state).filter(({ face }) => face.seat === seat);
        const dealt = held.filter(({ face }) => rulebook.cards.get(face.card)?.decks[clan]);
        return dealt.length >= deckOf(rulebook, clan, version).length;
      }),
    "no two cards share an id": ({ state }) => {
      const cards = everyCard(state);
      return new Set(cards.map(({ id }) => id)).size === cards.length;
    },
    "a standing province holds one card while the deck lasts, and a fallen one none": ({ state }) =>
      state.seats.every(({ seat, provinces, dynastyCount }) =>
        provinces.every(({ fallen }, at) => {
          const { cards } = zoneOf({ rulebook, state }, "provinces", seat);
          const { length } = cards.filter(({ x }) => x === at);
          return fallen ? length === 0 : length === 1 || length + dynastyCount === 0;
        }),
      ),
    "everyone is at home outside the Attack phase": ({ state }) =>
      state.phase === "attack" ||
      Object.values(state.battlefield).every(({ assigned }) => assigned < 0),
    "no work is left unless a question is pending": ({ state }) => {
      const { pending, stack, queue } = state.board.chain;
      return pending !== null || stack.length + queue.length === 0;
    },
  };
}
