import type { MoveOf, Sight, StateOf } from "facedown";
import { choices } from "../../schema/numero/choices.ts";
import { type Draft, picksOf, type TurnPick } from "../../schema/numero/draft.ts";
import type { Numero } from "../../schema/numero/spec.ts";
import { situationOf } from "./round.ts";
import { greedyPicks } from "./strategy.ts";
import { roundOf } from "./table.ts";

const key = (pick: TurnPick | undefined) => JSON.stringify(pick, ["name", "card", "pile"]);

/**
 * The next pick of a greedy turn. Picks that a person left behind are finished if they make a whole
 * turn, and otherwise cancelled, so that asking again and again always ends the turn.
 */
export function nextMove(state: StateOf<Numero>, draft: Draft): MoveOf<Numero> {
  const situation = situationOf(roundOf(state));
  const plan = greedyPicks(situation);
  const picked = picksOf(draft);
  const planned = picked.every((pick, index) => key(pick) === key(plan[index]));
  const next = planned ? plan[picked.length] : undefined;
  const { name, ...args } = next ?? {
    name: choices(situation, draft).finish ? "finish" : "cancel",
  };
  return { name, args } as MoveOf<Numero>;
}

/** Takes the most that it can each turn, and otherwise builds or discards. */
export function greedyBot({ view, seat }: Sight<Numero>): MoveOf<Numero> {
  const player = view.seats[seat];
  if (!player) throw new RangeError(`There is no seat ${seat}.`);
  return nextMove(view, player.draft);
}
