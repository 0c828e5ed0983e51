import type { Chance, Sight, StateOf } from "facedown";
import { pack } from "../../schema/numero/cards.ts";
import { emptyDraft } from "../../schema/numero/draft.ts";
import type { Numero } from "../../schema/numero/spec.ts";
import { cardsOnTable } from "./table.ts";

/** Deals the cards that a seat has not seen to the other hands and the deck. */
export function imagine({ view, seat, rules }: Sight<Numero>, chance: Chance): StateOf<Numero> {
  const seen = new Set(cardsOnTable(view));
  const deck = chance.shuffle(pack(rules.level).filter((card) => !seen.has(card)));
  const seats = view.seats.map((player) =>
    player.seat === seat
      ? player
      : { ...player, hand: deck.splice(0, player.cardCount), draft: emptyDraft() },
  );
  return { ...view, seats, deck };
}
