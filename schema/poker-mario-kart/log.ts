import { type Card, cardText } from "facedown/kits/cards";
import { PERMANENT } from "facedown/kits/effects";
import type { KartEvent } from "../poker-mario-kart.ts";
import { EFFECTS, ITEMS } from "./catalogue.ts";

const SUITS: Record<string, string> = { c: "♣", d: "♦", h: "♥", s: "♠" };

const face = (card: Card) =>
  cardText(card)
    .replace("T", "10")
    .replace(/[cdhs]/, (suit) => SUITS[suit] ?? suit);
const faces = (cards: readonly Card[]) => cards.map(face).join(" ");
const count = (number: number, thing: string) => `${number} ${thing}${number === 1 ? "" : "s"}`;
const title = (id: string) => (ITEMS.find(id) ?? EFFECTS.find(id))?.name ?? id;

function exchange(lost: readonly Card[], gained: readonly Card[]): string {
  const kept = gained.filter((card) => !lost.includes(card));
  const given = lost.filter((card) => !gained.includes(card));
  if (kept.length === 0) return `draws ${faces(gained)}, which is no help`;
  return `gives up ${faces(given)} for ${faces(kept)}`;
}

/** One sentence for a log, from an event as its viewer received it. `names` is by seat. */
export function describeEvent(event: KartEvent, names: readonly string[]): string {
  const name = (seat: number) => names[seat] || `Player ${seat + 1}`;
  const who = "seat" in event ? name(event.seat) : "";
  switch (event.type) {
    case "roundBegan":
      return `Round ${event.round} begins, with an ante of ${event.ante}.`;
    case "anted":
      return `${who} puts in ${count(event.amount, "chip")}.`;
    case "rolled": {
      const roll = `${event.die}${event.bonus > 0 ? ` + ${event.bonus}` : ""}`;
      const prize = event.item ? `gets ${title(event.item)} (${event.tier})` : "has a full bag";
      return `${who} is ${event.standing}, rolls ${roll} and ${prize}.`;
    }
    case "dealt":
      return `${who} is dealt ${event.cards ? faces(event.cards) : "five cards"}.`;
    case "itemsChosen":
      return `${who} plays ${event.items.map(title).join(", ") || "no items"}.`;
    case "itemUsed":
      if (event.target === event.seat) return `${who} uses ${title(event.item)}.`;
      return `${who} throws ${title(event.item)} at ${name(event.target)}.`;
    case "itemBlocked":
      return `${name(event.target)}'s Shield blocks ${who}'s ${title(event.item)}.`;
    case "aimed":
      return `${who} rolls ${event.die} and ${event.hit ? "hits" : "misses"}.`;
    case "cardStolen": {
      const card = event.card === undefined ? "the highest card" : face(event.card);
      return `${who} takes ${card} from ${name(event.from)}.`;
    }
    case "handChanged":
      if (!event.lost || !event.gained) return `${title(event.cause)} acts on ${who}'s hand.`;
      return `${title(event.cause)}: ${who} ${exchange(event.lost, event.gained)}.`;
    case "handShuffled":
      return `${who}'s hand is shuffled face down.`;
    case "effectGained": {
      const span = event.duration === PERMANENT ? "good" : count(event.duration, "round");
      return `${who} gets ${title(event.effect)} for ${span}.`;
    }
    case "effectWasted":
      return `${who} already has ${title(event.effect)}.`;
    case "effectEnded":
      return `${title(event.effect)} wears off for ${who}.`;
    case "chipsLost":
      if (event.amount === 0) return `${title(event.cause)} costs ${who} nothing.`;
      return `${title(event.cause)} costs ${who} ${count(event.amount, "chip")}.`;
    case "drew":
      if (event.count === 0) return `${who} keeps all five cards.`;
      if (!event.lost || !event.gained) return `${who} draws ${count(event.count, "card")}.`;
      return `${who} discards ${faces(event.lost)} and draws ${faces(event.gained)}.`;
    case "deckRefilled":
      return "The discards are shuffled into a new deck.";
    case "shown":
      return `${who} shows ${faces(event.cards)}: ${event.rank}.`;
    case "potPaid": {
      const paid = (seat: number) =>
        `${name(seat)} takes ${count(event.shares[seat] ?? 0, "chip")}`;
      return `${event.winners.length > 1 ? "A tie: " : ""}${event.winners.map(paid).join(" and ")}.`;
    }
    case "roundOver":
      return `Round ${event.round} is over.`;
    case "gameOver":
      if (event.reason === "abandoned") return "The match was abandoned.";
      if (event.winners.length === 0) return "The match is a draw.";
      return `${event.winners.map(name).join(" and ")} wins the match.`;
    case "sat":
      return `${event.name} sits down.`;
    case "left":
      return `${event.name} leaves.`;
    case "timedOut":
      return `${who} runs out of time.`;
    case "away":
      return `${who} is away.`;
    case "back":
      return `${who} is back.`;
    case "resigned":
      return `${who} resigns.`;
    case "warned":
      return `${who} is about to forfeit.`;
    case "forfeited":
      return `${who} forfeits.`;
    case "pauseVoted":
      return `${who} asks to ${event.pause ? "pause" : "play on"}.`;
    case "clocksStopped":
      return "The clocks stop.";
    case "clocksStarted":
      return "The clocks run again.";
    case "undone":
      return `${who} takes a move back.`;
    case "toppedUp":
      return `${who} adds ${count(event.amount, "chip")}.`;
  }
}
