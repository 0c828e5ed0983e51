import { type Cards, printedCard } from "../../schema/dynasty/cards.ts";

/** Every card in words, a line each. The state has only a card's name and its stats. */
export function cardList(cards: Cards): string {
  const lines = [...cards.cards.keys()].map((name) => {
    const { clan, type, legacy, stats, text } = printedCard(name, cards);
    const kind = [legacy && "Legacy", clan, type].filter(Boolean).join(" ");
    const numbers = Object.entries(stats).map(([stat, value]) => `${stat} ${value}`);
    return [`- ${name} (${[kind, ...numbers].join(", ")})`, ...text].join(" ");
  });
  return ["The cards:", ...lines].join("\n");
}
