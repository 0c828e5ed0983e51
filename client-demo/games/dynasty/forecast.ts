import { printedCard } from "../../../schema/dynasty/cards.ts";
import { type Card, forceOf, type State } from "./view.ts";

/** The armies at one province. */
export interface Front {
  attackers: Card[];
  defenders: Card[];
}

/** Whether a card's text can change a battle between now and when it is fought. */
function canTip(card: Card, fronts: Front[], at: number, declared: boolean): boolean {
  const text = printedCard(card.name).text.join(" ");
  const isIn = (army: Card[]) => army.some(({ id }) => id === card.id);
  const deathsFirst = fronts
    .slice(0, at)
    .some(({ attackers, defenders }) => attackers.length > 0 && defenders.length > 0);
  // Deaths in an earlier battle can set an ability off, or end a bonus.
  if (deathsFirst && /\b(dies?|force)\b/.test(text)) return true;
  if (/\bdefends\b/.test(text)) return fronts.some(({ defenders }) => isIn(defenders));
  if (/\battacks\b/.test(text)) return !declared && fronts.some(({ attackers }) => isIn(attackers));
  return !declared && /\battacking\b.*\bforce\b/.test(text);
}

/**
 * How the battle at one of `fronts` would go. It names the result only where that is certain: the
 * attacker cannot know the defence, and abilities go off before the armies meet.
 */
export function forecast(state: State, fronts: Front[], at: number, declared: boolean): string {
  const { attackers = [], defenders = [] } = fronts[at] ?? {};
  const strength = state.seats[1 - state.active]?.strength ?? 0;
  if (attackers.length === 0) return `${strength + 1} force takes it`;
  const [attack, defence] = [forceOf(attackers), forceOf(defenders)];
  const odds = `${attack} against ${defenders.length > 0 ? defence : "nobody"}`;
  const tipping = Object.values(state.battlefield).find((card) =>
    canTip(card, fronts, at, declared),
  );
  if (tipping) return `${odds}, but ${tipping.name} may change that`;
  const falls = attack > defence + strength;
  if (!declared)
    return `${attack} force: ${falls ? "it falls if undefended" : "too little to take it"}`;
  const province = falls ? "it falls" : "it holds";
  if (defenders.length === 0) return `${odds}: ${province}`;
  const dead =
    attack === defence ? "all die" : attack > defence ? "defenders die" : "attackers die";
  return `${odds}: ${dead}, ${province}`;
}
