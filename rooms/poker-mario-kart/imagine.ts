import type { Chance, Sight, StateOf } from "facedown";
import { type Card, fullDeck } from "facedown/kits/cards";
import type { Kart } from "../../schema/poker-mario-kart.ts";

/** Where a seat last knew cards to be this round: in each hand, or among the discards. */
function recall({ seat, history }: Sight<Kart>, chance: Chance) {
  let mine: Card[] = [];
  const theirs: Card[] = [];
  const gone: Card[] = [];
  for (const event of history) {
    if (event.type === "dealt" && event.seat === seat) {
      mine = chance.shuffle(event.cards ?? []);
    } else if (event.type === "cardStolen" && event.from === seat && event.card !== undefined) {
      theirs.push(event.card);
    } else if ((event.type === "handChanged" || event.type === "drew") && event.seat === seat) {
      // A Blind player knows that the hand changed, but not how.
      if (event.lost) gone.push(...event.lost);
      else gone.push(...mine.splice(0, 1));
    }
  }
  return { mine, theirs, gone };
}

/** A whole state that agrees with what a seat sees, and is guided by what it saw this round. */
export function imagine(sight: Sight<Kart>, chance: Chance): StateOf<Kart> {
  const { view } = sight;
  const { mine, theirs, gone } = recall(sight, chance);
  const free = new Set(chance.shuffle(fullDeck()));
  const take = (cards: Iterable<Card>, most = Infinity) => {
    const taken = [...new Set(cards)].filter((card) => free.has(card)).slice(0, most);
    for (const card of taken) free.delete(card);
    return taken;
  };

  const seats = view.seats.map((player) => ({ ...player, hand: take(player.hand) }));
  const hidden = seats.filter(({ hand }) => hand.length === 0);
  for (const player of hidden) {
    player.hand = take(player.seat === sight.seat ? mine : theirs, player.cardCount);
  }
  const discards = take(gone);
  for (const player of hidden) {
    const unknown = take(free, player.cardCount - player.hand.length);
    player.hand = chance.shuffle([...player.hand, ...unknown]);
  }
  return { ...view, seats, discards, deck: [...free] };
}
