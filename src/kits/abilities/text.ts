import type { Known } from "./board.ts";
import type { Ability, Amount, EffectData, Watch } from "./card-data.ts";
import type { Action } from "./effect.ts";
import {
  agree,
  amountText,
  changeText,
  conditionText,
  filterText,
  subjectText,
  targetText,
} from "./phrases.ts";
import { cardData, effectNamed, type Rulebook } from "./rulebook.ts";

/** A card's rules text, generated from its data: one entry for each ability. */
export function rulesText(rulebook: Rulebook, name: string): string[] {
  return cardData(rulebook, name).abilities.map((ability) => abilityText(rulebook, ability));
}

/** Offers and triggers need an ability's text again and again, and its data never changes. */
const written = new WeakMap<Ability, string>();

/** An ability as a line of the trace: the name of its card, then its rules text. */
export function abilityLine(rulebook: Rulebook, { card }: Known, ability: Ability): string {
  const text = written.get(ability) ?? abilityText(rulebook, ability);
  written.set(ability, text);
  return `${card}: ${text}`;
}

/** The rules text of one ability. */
function abilityText(rulebook: Rulebook, ability: Ability): string {
  const once = "oncePer" in ability && ability.oncePer ? `once per ${ability.oncePer}, ` : "";
  const condition = ability.if ? `if ${conditionText(ability.if)}, ` : "";
  switch (ability.type) {
    case "action": {
      const cost = ability.cost === undefined ? "" : rulebook.cost?.text(ability.cost);
      const body = sentence(once + condition + effectsText(rulebook, ability.effects));
      return cost ? `${capital(cost)}: ${body}` : body;
    }
    case "trigger": {
      const event = agree(subjectText(ability.to), eventText(rulebook, ability));
      return sentence(
        `${once}when ${event}, ${condition}${effectsText(rulebook, ability.effects)}`,
      );
    }
    case "replacement": {
      const event = `${subjectText(ability.to)} would ${eventText(rulebook, ability)}`;
      const also = ability.if ? ` and ${conditionText(ability.if, !("amount" in ability.if))}` : "";
      let outcome = "prevent that";
      if (ability.effects) outcome = `instead ${effectsText(rulebook, ability.effects)}`;
      if (ability.amount !== undefined) outcome = `instead make it ${amountText(ability.amount)}`;
      return sentence(`${once}if ${event}${also}, ${outcome}`);
    }
    case "aura": {
      const { to, stat, layer } = ability;
      const who = targetText(typeof to === "string" ? to : { ...to, pick: "all" });
      const change = (x: string) => changeText((verb) => agree(who, verb), stat, layer, x);
      return sentence(condition + withAmount(ability.amount, change));
    }
    case "extra": {
      const { when, of, times } = ability;
      const cause = when
        ? ` that trigger when ${agree("something", eventText(rulebook, { when }))} do so`
        : " trigger";
      const extra = times === 1 ? "an extra time" : `${times} extra times`;
      return sentence(`${condition}abilities of ${filterText(of, true)}${cause} ${extra}`);
    }
  }
}

/** The text of effects in turn, in lower case and with no full stop. */
export function effectsText(rulebook: Rulebook, effects: readonly EffectData[]): string {
  const texts = effects.map(
    ({ do: type, to: target, amount = 0, times, if: condition, ...params }) => {
      const to = targetText(target);
      const plural = typeof target === "string" ? target === "you" : (target.count ?? 1) > 1;
      const does = (verb: string) => agree(to, verb, plural);
      const { text } = effectNamed(rulebook, type);
      const body = withAmount(amount, (x) => text?.({ to, amount: x, params, does }) ?? type);
      return (condition ? `if ${conditionText(condition)}, ` : "") + body + timesText(times);
    },
  );
  return texts.join(", then ");
}

/** An action as a line of the trace. One with neither text nor an event's name has no line. */
export function actionText(rulebook: Rulebook, action: Action, to: string): string | undefined {
  const { text, happens } = effectNamed(rulebook, action.type);
  const does = (verb: string) => agree(to, verb, false);
  const line =
    text?.({ to, amount: String(action.amount), params: action.params, does }) ??
    (happens && does(happens));
  return line && sentence(line);
}

function withAmount(amount: Amount, text: (amount: string) => string): string {
  return typeof amount === "number"
    ? text(String(amount))
    : `${text("X")}, where X is ${amountText(amount)}`;
}

function timesText(times: Amount = 1): string {
  if (typeof times !== "number") return `, as many times as ${amountText(times)}`;
  return times === 1 ? "" : `, ${times} times`;
}

function eventText(rulebook: Rulebook, { when, by }: Pick<Watch, "when" | "by">): string {
  return (effectNamed(rulebook, when).happens ?? when) + (by ? ` by ${subjectText(by)}` : "");
}

function capital(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

function sentence(text: string): string {
  return `${capital(text)}.`;
}
