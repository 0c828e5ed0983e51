import type { MoveOf } from "facedown";
import { deckOf } from "../../../schema/dynasty/cards.ts";
import type { Dynasty } from "../../../schema/dynasty.ts";
import { best, type Outlook, type Seen, total } from "./outlook.ts";

/** The income beyond which another holding is worth little. */
const RICH = 13;

/** A deck's list is public, so a Legacy card that has not been seen is still to be found. */
function legacyIsLeft({ cards, me, rules }: Outlook): boolean {
  const seen = [
    ...[...me.inPlay, ...me.hand, ...me.provinces.map(({ card }) => card)].map(
      (card) => card?.name,
    ),
    ...me.discards,
    ...me.banished,
  ].filter((name) => cards.cards.get(name ?? "")?.legacy);
  const deck = deckOf(cards, me.seat === 0 ? rules.hostClan : rules.guestClan);
  return deck.filter(({ legacy }) => legacy).length > seen.length;
}

/** Builds an income, then an army, and clears away what it does not want. */
export function chooseRecruit(outlook: Outlook): MoveOf<Dynasty> | undefined {
  const { me, offered, printed } = outlook;
  const income = total(me.inPlay, "gold");
  const at = (province: number) => me.provinces[province]?.card as Seen;
  const isHolding = (province: number) => printed(at(province)).type === "holding";
  const appeal = (province: number) => {
    const { gold, force, honor } = at(province);
    if (!isHolding(province)) return force + honor;
    return income < 8 ? 10 + gold : income < RICH ? 2 + gold : 0;
  };
  const faceUp = offered("discard", "province");
  const spare = best(me.hand, ({ cost }) => cost);
  const starved = income < 8 && faceUp.length === me.standing && !faceUp.some(isHolding);
  if (starved && spare && offered("legacy", "card").length > 0 && legacyIsLeft(outlook)) {
    return { name: "legacy", args: { card: spare.id } };
  }
  const province = best(offered("recruit", "province"), appeal);
  if (province !== undefined) return { name: "recruit", args: { province } };
  const newcomers = me.personalities.filter(({ id }) => offered("proclaim", "card").includes(id));
  const proudest = best(newcomers, ({ honor }) => honor);
  if (proudest && proudest.honor > 0) return { name: "proclaim", args: { card: proudest.id } };
  const unwanted = faceUp.find((place) => appeal(place) === 0 || at(place).cost > income);
  if (unwanted === undefined || me.dynastyCount === 0) return undefined;
  return { name: "discard", args: { province: unwanted } };
}
