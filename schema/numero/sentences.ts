import type { EventOf } from "facedown";
import { applyWild, type Card, faceOf } from "./cards.ts";
import { type Pile, totalOf } from "./centre.ts";
import { CLEAR_BONUS } from "./score.ts";
import type { Numero } from "./spec.ts";

type Turn = Extract<EventOf<Numero>, { type: "played" }>;

const labels = (cards: readonly Card[]) => cards.map((card) => faceOf(card).label).join(", ");
const sum = (piles: readonly Pile[]) => piles.map(({ value }) => value).join(" + ");

/** An event as a sentence, given the seats' names. Undefined for those that every game has. */
export function sentence(event: EventOf<Numero>, names: readonly string[]): string | undefined {
  switch (event.type) {
    case "dealt":
      return `Round ${event.round}: the centre is ${labels(event.centre)}, and ${names[event.leader]} plays first.`;
    case "played":
      return `${names[event.seat]} ${[...wildClauses(event), playClause(event)].join(", then ")}.`;
    case "wentOut":
      return `${names[event.seat]} is out of cards. Everyone else has one last play.`;
    case "swept":
      return `${names[event.seat]} took last, and gets the centre: ${labels(event.cards)}.`;
    default:
      return undefined;
  }
}

function wildClauses({ wilds, targets }: Turn): string[] {
  return wilds.map(({ card }, index) => {
    const before = targets[index] ?? 0;
    return `turns ${before} into ${applyWild(card, before)} with ${labels([card])}`;
  });
}

function playClause({ play, cards, groups, cleared }: Turn): string {
  const card = labels(cards);
  switch (play) {
    case "take": {
      const bonus = cleared ? `, clearing the centre for ${CLEAR_BONUS} points` : "";
      return `takes ${groups.map(sum).join(" and ")} with ${card}${bonus}`;
    }
    case "build":
      return `builds ${sum(groups.flat())} + ${card} = ${totalOf(groups.flat()) + Number(card)}`;
    case "discard":
      return `discards ${card}`;
    case "discardHand":
      return `discards a hand of wild cards: ${card}`;
    case "pass":
      return "passes";
  }
}
