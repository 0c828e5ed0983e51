export {
  type Card,
  cardsText,
  cardText,
  fullDeck,
  parseCard,
  parseCards,
  rankOf,
  suitOf,
} from "./card.ts";
export { bestFive, HAND_KINDS, type HandKind, type HandRank, rankHand } from "./poker-hand.ts";
