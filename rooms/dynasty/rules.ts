import { defineGame, type Game } from "facedown";
import type { Cards } from "../../schema/dynasty/cards.ts";
import { type Dynasty, dynasty } from "../../schema/dynasty.ts";
import { actionPhase } from "./action-phase.ts";
import { attackPhase } from "./attack-phase.ts";
import { readCards } from "./card-files.ts";
import type { Position } from "./duel.ts";
import { dynastyPhase } from "./dynasty-phase.ts";
import { losses } from "./endings.ts";
import { invariants } from "./invariants.ts";
import { act, phase } from "./phase.ts";
import { battle } from "./steps/battle.ts";
import { cleanUp } from "./steps/clean-up.ts";
import { fetchLegacy } from "./steps/fetch.ts";
import { handLimit } from "./steps/hand-limit.ts";
import { pay } from "./steps/pay.ts";
import { performAction } from "./steps/perform-action.ts";
import { recruit } from "./steps/recruit.ts";
import { setUp } from "./turn.ts";

/** Steps of the rules that run on the chain like effects, but that no card can cause. */
const STEPS = [battle, cleanUp, fetchLegacy, handLimit, pay, performAction, recruit];

/** Dynasty, played with a given set of cards. */
export function createGame(cards: Cards): Game<Dynasty> {
  const rulebook: Cards = {
    ...cards,
    effects: [...cards.effects, ...STEPS],
    losers: (position: Position) => losses(position).map(({ seat }) => seat),
  };
  return defineGame(dynasty, {
    version: 2,
    wording: ["text", "prompt", "labels"],
    setup: (context) => act(rulebook, context, setUp),
    phases: {
      action: phase(rulebook, actionPhase),
      attack: phase(rulebook, attackPhase),
      dynasty: phase(rulebook, dynastyPhase),
    },
    invariants: invariants(rulebook),
  });
}

/** Dynasty with the cards that ship. */
export const game = createGame(readCards());
