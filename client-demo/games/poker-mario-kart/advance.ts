import type { StateOf } from "facedown";
import type { Card } from "facedown/kits/cards";
import { addEffect, spendEffect } from "facedown/kits/effects";
import { EFFECTS } from "../../../schema/poker-mario-kart/catalogue.ts";
import {
  HAND_SIZE,
  type Kart,
  type KartEvent,
  type Player,
} from "../../../schema/poker-mario-kart.ts";

type State = StateOf<Kart>;

/** A hand after an exchange, or no known cards if the viewer was not told of it. */
function exchanged(hand: Card[], { lost, gained }: { lost?: Card[]; gained?: Card[] }): Card[] {
  if (!lost || !gained) return [];
  const kept = gained.filter((card) => !lost.includes(card));
  return hand.map((card) => (lost.includes(card) ? (kept.shift() ?? card) : card));
}

function beginRound(state: State, round: number, ante: number, after: State): void {
  Object.assign(state, { phase: "ante", round, ante, roundWinners: [] });
  for (const player of state.seats) {
    Object.assign(player, { hand: [], cardCount: 0, die: 0, rank: "", won: 0 });
    if (round > 1) continue;
    // The step that starts a match also fills its last seat and hands out the chips.
    const { name, kind, status, connected, chips } = after.seats[player.seat] as Player;
    Object.assign(player, { name, kind, status, connected, chips: chips + after.pot / 2 });
  }
}

/** Changes what the table shows as one event did. */
export function advance(state: State, event: KartEvent, after: State): void {
  const at = (seat: number) => state.seats[seat] as Player;
  switch (event.type) {
    case "roundBegan":
      beginRound(state, event.round, event.ante, after);
      break;
    case "anted":
      at(event.seat).chips -= event.amount;
      state.pot += event.amount;
      break;
    case "chipsLost":
      at(event.seat).chips -= event.amount;
      break;
    case "rolled":
      state.phase = "itemRoll";
      at(event.seat).die = event.die;
      if (event.item) at(event.seat).items.push(event.item);
      break;
    case "dealt":
      state.phase = "deal";
      Object.assign(at(event.seat), { hand: event.cards ?? [], cardCount: HAND_SIZE });
      break;
    case "itemUsed":
    case "itemBlocked": {
      const { items } = at(event.seat);
      items.splice(items.indexOf(event.item), 1);
      if (event.type === "itemBlocked") spendEffect(at(event.target), "shield");
      break;
    }
    case "handChanged":
    case "drew":
      at(event.seat).hand = exchanged(at(event.seat).hand, event);
      break;
    case "effectGained":
      addEffect(at(event.seat), EFFECTS.get(event.effect));
      if (event.effect === "blind") at(event.seat).hand = [];
      break;
    case "effectEnded":
      spendEffect(at(event.seat), event.effect);
      break;
    case "shown":
      state.phase = "showdown";
      Object.assign(at(event.seat), { hand: event.cards, rank: event.rank });
      break;
    case "potPaid":
      Object.assign(state, { pot: 0, roundWinners: event.winners });
      for (const player of state.seats) {
        player.won = event.shares[player.seat] ?? 0;
        player.chips += player.won;
      }
      break;
  }
}
