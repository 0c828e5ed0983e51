import { type Bot, randomBot } from "facedown";
import { type Cards, standardCards } from "../../schema/dynasty/cards.ts";
import type { Dynasty } from "../../schema/dynasty.ts";
import { chooseAction } from "./bot/actions.ts";
import { chooseAnswer } from "./bot/answers.ts";
import { chooseAttack, chooseDefence } from "./bot/armies.ts";
import { outlookOf } from "./bot/outlook.ts";
import { chooseRecruit } from "./bot/recruits.ts";

/** A bot for a given set of cards. It plays by rules of thumb, with no search. */
export function botFor(cards: Cards): Bot<Dynasty> {
  return (sight, chance) => {
    const outlook = outlookOf(cards, sight);
    const { question, phase, active } = sight.view;
    if (question) return chooseAnswer(outlook) ?? randomBot(sight, chance);
    const assign = active === sight.seat ? chooseAttack : chooseDefence;
    const choose = phase === "action" ? chooseAction : phase === "attack" ? assign : chooseRecruit;
    return choose(outlook) ?? { name: "pass", args: {} };
  };
}

/** The bot for the cards that ship. */
export const bot = botFor(standardCards);
