import {
  type CardData,
  type CardFile,
  CardFileError,
  type CardRules,
  cardData,
  loadCards,
  type Rulebook,
  rulesText,
} from "facedown/kits/abilities";
import { CLANS, type Clan, type Cost, cardRules, type Fields } from "./card-rules.ts";
import ember from "./cards/ember.json" with { type: "json" };
import reed from "./cards/reed.json" with { type: "json" };

/** Dynasty's card rules with a set of cards loaded. */
export type Cards = Rulebook<Fields, Cost>;

/** A card as its file gives it. */
export type Printed = CardData<Fields, Cost>;

/** A card file: its text, or what importing it as a module gave. */
export type DeckFile = CardFile | { name: string; data: unknown };

/** The files that ship. They are modules, so that they load in a browser and once compiled. */
export const CARD_FILES: readonly DeckFile[] = [
  { name: "reed.json", data: reed },
  { name: "ember.json", data: ember },
];

/** Loads card files, or throws a `CardFileError` that lists what is wrong with them. */
export function loadDecks(
  files: readonly DeckFile[],
  rules: CardRules<Fields, Cost> = cardRules,
): Cards {
  const loaded = load(files, rules);
  const problems = CLANS.flatMap((clan) => {
    const { length } = deckOf(loaded, clan).filter(({ type }) => type === "stronghold");
    const where = files.map(({ name }) => name).join(", ");
    return length === 1
      ? []
      : `${where}: expected one stronghold in the ${clan} deck, but found ${length}`;
  });
  if (problems.length > 0) throw new CardFileError(problems.join("\n"));
  return loaded;
}

function load(files: readonly DeckFile[], rules: CardRules<Fields, Cost>): Cards {
  const texts = files.map((file) =>
    "text" in file ? file : { name: file.name, text: JSON.stringify(file.data) },
  );
  try {
    return loadCards(rules, texts);
  } catch (error) {
    if (!(error instanceof CardFileError)) throw error;
    // A module has lost its layout, so a line and column would point at the wrong place.
    const message = error.message.replace(/^(.+?):\d+:\d+/gm, (place, name) =>
      files.some((file) => file.name === name && "data" in file) ? name : place,
    );
    throw new CardFileError(message);
  }
}

/** The copies that version 1 of the rules dealt, where they differ from the card files. */
const FIRST_DECKS: Record<Clan, Record<string, number>> = {
  Reed: { "Banner Keeper": 2, "Mist Dancer": 2 },
  Ember: { "Furnace General": 2, "Muster Yard": 1, "Quiet Counsel": 2 },
};

/** Every copy of every card in a clan's deck, its stronghold included. By default, the newest deck. */
export function deckOf({ cards }: Cards, clan: Clan, version?: number): Printed[] {
  const copies = version === 1 ? FIRST_DECKS[clan] : {};
  return [...cards.values()].flatMap((card) =>
    Array.from({ length: copies[card.name] ?? card.decks[clan] ?? 0 }, () => card),
  );
}

/** The cards that ship. */
export const standardCards = loadDecks(CARD_FILES);

/** A card's type, clan and base stats, with a sentence of rules text for each ability. */
export function printedCard(name: string, cards = standardCards): Printed & { text: string[] } {
  return { ...cardData(cards, name), text: rulesText(cards, name) };
}
