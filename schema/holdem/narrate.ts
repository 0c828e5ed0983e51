import type { EventOf } from "facedown";
import { cardsText } from "facedown/kits/cards";
import type { Holdem } from "../holdem.ts";
import type { Share, Wager } from "./events.ts";

type NameOf = (seat: number) => string;

const count = (chips: number) => chips.toLocaleString("en-US");

function winnings({ seat, amount, best }: Share, from: string, nameOf: NameOf): string {
  const article = best && /^(straight|flush|full)/.test(best.kind) ? "a " : "";
  const hand = best ? ` with ${article}${best.kind} (${cardsText(best.cards)})` : "";
  return `${nameOf(seat)} wins ${count(amount)}${from}${hand}.`;
}

/** A sentence for each of the game's own events, and undefined for the framework's. */
export function narrate(event: EventOf<Holdem>, nameOf: NameOf): string | undefined {
  const puts = ({ seat, amount, allIn }: Wager, verb: string, chips = amount) =>
    `${nameOf(seat)} ${verb} ${count(chips)}${allIn ? " and is all in" : ""}.`;
  switch (event.type) {
    case "newHand":
      return `Hand ${event.round}: ${nameOf(event.button)} has the button.`;
    case "calledOff":
      return `The hand is called off, as ${nameOf(event.seat)} did not post the blind.`;
    case "ante":
      return puts(event, "pays an ante of");
    case "smallBlind":
      return puts(event, "posts the small blind of");
    case "bigBlind":
      return puts(event, "posts the big blind of");
    case "extraBlind":
      return puts(event, "comes in with a blind of");
    case "deadBlind":
      return `${nameOf(event.seat)} pays a missed small blind of ${count(event.amount)}.`;
    case "dealtOut":
      return `${nameOf(event.seat)} waits for the big blind.`;
    case "dealt":
      return `Cards are dealt to ${event.seats.length} players.`;
    case "hole":
      return `You are dealt ${cardsText(event.cards)}.`;
    case "fold":
    case "check":
    case "muck":
      return `${nameOf(event.seat)} ${event.type}s.`;
    case "call":
      return puts(event, "calls");
    case "bet":
      return puts(event, "bets");
    case "raise":
      return puts(event, "raises to", event.to);
    case "returned":
      return `${nameOf(event.seat)} takes back ${count(event.amount)}.`;
    case "collected":
      return `The pot is ${count(event.pot)}.`;
    case "board":
      return `The ${event.street} is ${cardsText(event.cards)}.`;
    case "show":
      return `${nameOf(event.seat)} shows ${cardsText(event.cards)}.`;
    case "won": {
      const pot = event.pot === 0 ? "the main pot" : `side pot ${event.pot}`;
      const from = event.pots > 1 ? ` from ${pot}` : "";
      return event.shares.map((share) => winnings(share, from, nameOf)).join(" ");
    }
    default:
      return undefined;
  }
}
