// What items and effects are, and the few things that they do to the table.
import type { Context } from "facedown";
import type { Card } from "facedown/kits/cards";
import { addEffect, type Effect, type Item } from "facedown/kits/effects";
import type { Kart, KartEvent, Player } from "../poker-mario-kart.ts";

/** An event that the rules, and not the framework, give rise to. */
export type News = Extract<KartEvent, { type: keyof Kart["types"]["events"] }>;

/** What an item or an effect works with. */
export interface Table extends Pick<Context<Kart>, "state" | "chance" | "reveal"> {
  /** Says what happened, cards and all. The rules keep the cards from those who may not see them. */
  tell(news: News): void;
}

/** An item. Its `target` is its `user` unless it is aimed at the opponent. */
export interface KartItem extends Item<[table: Table, target: Player, user: Player]> {
  aim: "self" | "opponent";
}

/** The moments of a round at which effects fire. */
export type Trigger = "roundStart" | "beforeShowdown" | "afterShowdown" | "roundEnd";

/** An effect. */
export type KartEffect = Effect<Trigger, [table: Table, bearer: Player]>;

/** A hand's highest card, by rank and then by suit. */
export const highest = (cards: readonly Card[]): Card => Math.max(...cards);

/** A hand's lowest card, by rank and then by suit. */
export const lowest = (cards: readonly Card[]): Card => Math.min(...cards);

/** Takes the top card of the deck, or the one that `choose` names. */
export function drawCard({ state, chance, tell }: Table, choose?: (deck: Card[]) => Card): Card {
  if (state.deck.length === 0) {
    state.deck = chance.shuffle(state.discards.splice(0));
    tell({ type: "deckRefilled" });
  }
  const position = choose ? state.deck.indexOf(choose(state.deck)) : 0;
  return state.deck.splice(position, 1)[0] as Card;
}

/** Puts one card in another's place in a hand. Where the old one goes is up to the caller. */
export function swapCard(table: Table, player: Player, cause: string, old: Card, card: Card): void {
  player.hand[player.hand.indexOf(old)] = card;
  table.tell({ type: "handChanged", seat: player.seat, cause, lost: [old], gained: [card] });
}

/** Discards a card of a hand for another, by default the top card of the deck. */
export function replaceCard(
  table: Table,
  player: Player,
  cause: string,
  old: Card,
  card = drawCard(table),
): void {
  swapCard(table, player, cause, old, card);
  table.state.discards.push(old);
}

/**
 * Leaves a player with `kept`, out of the hand and the cards `drawn`, and discards the rest. Others
 * are told the same whether or not the hand improved.
 */
export function keepCards(
  table: Table,
  player: Player,
  cause: string,
  drawn: Card[],
  kept: Card[],
): void {
  const lost = [...player.hand, ...drawn].filter((card) => !kept.includes(card));
  player.hand = kept;
  table.state.discards.push(...lost);
  table.tell({ type: "handChanged", seat: player.seat, cause, lost, gained: drawn });
}

/** Puts a player under an effect. */
export function giveEffect({ tell }: Table, player: Player, effect: KartEffect): void {
  const about = { seat: player.seat, effect: effect.id };
  if (addEffect(player, effect))
    tell({ type: "effectGained", ...about, duration: effect.duration });
  else tell({ type: "effectWasted", ...about });
}
