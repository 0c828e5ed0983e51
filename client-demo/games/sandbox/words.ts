import type { EventOf } from "facedown";
import type { Sandbox } from "../../../schema/sandbox.ts";
import { cardName } from "../../pieces/card.tsx";

/** A number of cards, in words. */
export const cards = (count: number): string => `${count} ${count === 1 ? "card" : "cards"}`;

/** An event as a line of the log. */
export function describe(event: EventOf<Sandbox>, names: readonly string[]): string | undefined {
  const who = "seat" in event ? names[event.seat] : "";
  switch (event.type) {
    case "flipped":
      return `${who} turned cards over.`;
    case "shuffled":
      return `${who} shuffled ${cards(event.count)}.`;
    case "drew":
      return `${who} took ${cards(event.count)}.`;
    case "dealt":
      return `${who} dealt ${cards(event.count)}.`;
    case "played":
      return `${who} played ${event.face === undefined ? "a card face down" : `the ${cardName(event.face)}`}.`;
    case "rolled":
      return `${who} rolled a ${event.value}.`;
    case "gathered":
      return `${who} gathered and shuffled all the cards.`;
    default:
      return undefined;
  }
}
