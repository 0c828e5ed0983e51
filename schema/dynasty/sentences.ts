import type { EventOf, Plain } from "facedown";
import type { TraceLine } from "facedown/kits/abilities";
import type { Battle, Dynasty } from "../dynasty.ts";
import { LAST_TURN, LOSING_HONOR, WINNING_HONOR } from "./numbers.ts";
import type { Modifier } from "./state.ts";

/** Why a game ended, by `state.ending`. */
export const ENDINGS = {
  provinces: "the last province fell",
  dishonor: `honor sank to ${LOSING_HONOR}`,
  honor: `a turn began with ${WINNING_HONOR} honor`,
  legacy: "a Legacy search found nothing",
  "turn-limit": `honor was compared after turn ${LAST_TURN}`,
  endless: "a chain of abilities would not end",
};

/** A line of the log. `depth` is how far to indent it under what caused it. */
export interface Sentence {
  depth: number;
  text: string;
}

const list = (names: readonly string[]) => new Intl.ListFormat("en-GB").format(names);

/** An event in words, given the seats' names. Of the framework's events, only the end is told. */
export function sentences(event: EventOf<Dynasty>, names: readonly string[]): Sentence[] {
  const who = (seat: number) => names[seat] || `Player ${seat + 1}`;
  if (event.type === "chain") return event.lines.map((line) => chainSentence(line, who));
  const text = tell(event, who);
  return text ? [{ depth: 0, text }] : [];
}

/** A modifier in words: "+1 force from Banner Keeper". */
export function modifierText({ stat, layer, amount, source }: Plain<Modifier>): string {
  if (layer === "set") return `${stat} set to ${amount} by ${source}`;
  if (layer === "multiply") return `${stat} multiplied by ${amount} by ${source}`;
  return `${amount < 0 ? "" : "+"}${amount} ${stat} from ${source}`;
}

function chainSentence({ depth, kind, text }: TraceLine, who: (seat: number) => string): Sentence {
  const named = text.replace(/\bPlayer ([12])\b/g, (_, number) => who(Number(number) - 1));
  return { depth, text: kind === "cancelled" ? `No effect: ${named}` : named };
}

function battleText(battle: Battle, defender: string): string {
  const { province, attack, defence, strength, destroyed, fell } = battle;
  return [
    `Battle at ${defender}'s province ${province + 1}: force ${attack} against ${defence}.`,
    ...(destroyed.length > 0 ? [`Destroyed: ${list(destroyed)}.`] : []),
    `The province, of strength ${strength}, ${fell ? "falls" : "holds"}.`,
  ].join(" ");
}

function tell(event: EventOf<Dynasty>, who: (seat: number) => string): string | undefined {
  const name = "seat" in event ? who(event.seat) : "";
  switch (event.type) {
    case "began": {
      const sides = event.clans.map((clan, seat) => `${who(seat)} leads the ${clan} clan`);
      return `${list(sides)}. ${who(event.first)} goes first.`;
    }
    case "turnBegan": {
      const shown = event.turnedUp.length > 0 ? ` ${name} turns up ${list(event.turnedUp)}.` : "";
      return `Turn ${event.turn}.${shown}`;
    }
    case "passed":
      return `${name} passes.`;
    case "announced":
      return `${name} starts to pay ${event.price} gold for ${event.card}.`;
    case "cancelled":
      return `${name} cancels the payment for ${event.card}.`;
    case "paid": {
      const how =
        event.producers.length > 0 ? `by bowing ${list(event.producers)}` : "from the pool";
      const left = event.left > 0 ? `, with ${event.left} left over` : "";
      return `${name} pays ${event.price} gold ${how}${left}.`;
    }
    case "played":
      return `${name} ${event.from === "hand" ? "plays" : "uses"} ${event.card}.`;
    case "lobbied":
      return `${name} bows ${event.card} and takes the Imperial Favor.`;
    case "favorSpent":
      return `${name} gives up the Favor${event.repelled ? ` to send ${event.repelled} home` : ""}.`;
    case "assigned":
      return `${name} sends ${list(event.cards)} to ${event.side} province ${event.province + 1}.`;
    case "battle":
      return battleText(event, name);
    case "recruited":
      return `${name} recruits ${event.card} from province ${event.province + 1}.`;
    case "discarded": {
      const from = event.province === undefined ? "hand" : `province ${event.province + 1}`;
      return `${name} discards ${list(event.cards)} from ${from}.`;
    }
    case "proclaimed":
      return `${name} proclaims ${event.card}.`;
    case "searched":
      return `${name} banishes ${event.banished} to search, and finds ${event.found ? "a" : "no"} Legacy card.`;
    case "fetched": {
      const from = event.from === undefined ? "the deck" : `province ${event.from + 1}`;
      const over = event.replaced ? `, discarding ${event.replaced}` : "";
      return `${name} puts ${event.card} from ${from} face up in province ${event.province + 1}${over}.`;
    }
    case "gameOver": {
      const [winner] = event.winners;
      const why = Object.entries(ENDINGS).find(([reason]) => reason === event.reason)?.[1];
      return `${winner === undefined ? "The game is a draw" : `${who(winner)} wins`}${why ? `: ${why}` : ""}.`;
    }
    default:
      return undefined;
  }
}
