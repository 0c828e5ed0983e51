import { byPriority, type Catalogue, hasEffect, spendEffect } from "facedown/kits/effects";
import type { Tiers } from "../../schema/poker-mario-kart/catalogue.ts";
import { lucky } from "../../schema/poker-mario-kart/effects/lucky.ts";
import { shield } from "../../schema/poker-mario-kart/effects/shield.ts";
import type { KartItem, Table } from "../../schema/poker-mario-kart/table.ts";
import {
  BAG_SIZE,
  isBlind,
  type Player,
  type Standing,
  type State,
} from "../../schema/poker-mario-kart.ts";

/** What a study of the game's balance may change. */
export interface Variant {
  tiers: Tiers;
  /** Without it, everyone rolls as if the chips were even. */
  rubberBanding: boolean;
}

const EVEN_WITHIN = 20;
const BONUS: Record<Standing, number> = { behind: 2, even: 1, ahead: 0 };

/** The other player. */
export const opponentOf = (state: Pick<State, "seats">, seat: number): Player =>
  state.seats[1 - seat] as Player;

function standingOf(state: State, player: Player): Standing {
  const lead = player.chips - opponentOf(state, player.seat).chips;
  if (Math.abs(lead) <= EVEN_WITHIN) return "even";
  return lead > 0 ? "ahead" : "behind";
}

/** Rolls the die for a player, and adds an item to the bag if there is room. */
export function rollItem(table: Table, player: Player, { tiers, rubberBanding }: Variant): void {
  const { state, chance, reveal, tell } = table;
  const standing = rubberBanding ? standingOf(state, player) : "even";
  const bonus = BONUS[standing] + (hasEffect(player, lucky.id) ? 1 : 0);
  player.die = reveal(chance.die());
  const total = player.die + bonus;
  const tier = total <= 2 ? "common" : total <= 4 ? "uncommon" : "rare";
  const item = player.items.length < BAG_SIZE ? reveal(chance.pick(tiers[tier]).id) : null;
  if (item) player.items.push(item);
  tell({ type: "rolled", seat: player.seat, die: player.die, standing, bonus, tier, item });
}

/** Takes the chosen items out of the bags and resolves them. `chosen` is bag positions, by seat. */
export function resolveItems(table: Table, items: Catalogue<KartItem>, chosen: number[][]): void {
  const { state, chance, reveal, tell } = table;
  const users = state.round % 2 === 1 ? state.seats : state.seats.toReversed();
  const plays = users.flatMap((user) => {
    const positions = reveal(chosen[user.seat] ?? []);
    const ids = positions.map((position) => user.items[position] as string);
    user.items = user.items.filter((_, position) => !positions.includes(position));
    tell({ type: "itemsChosen", seat: user.seat, items: ids });
    return ids.map((id) => ({ user, item: items.get(id) }));
  });

  for (const { user, item } of byPriority(plays)) {
    const target = item.aim === "self" ? user : opponentOf(state, user.seat);
    const blocked = target !== user && spendEffect(target, shield.id);
    const type = blocked ? "itemBlocked" : "itemUsed";
    tell({ type, seat: user.seat, item: item.id, target: target.seat });
    if (!blocked) item.use(table, target, user);
  }

  // A Blind player saw the deal, and would otherwise still know where each card lies.
  for (const player of state.seats.filter(isBlind)) {
    player.hand = chance.shuffle(player.hand);
    tell({ type: "handShuffled", seat: player.seat });
  }
}
