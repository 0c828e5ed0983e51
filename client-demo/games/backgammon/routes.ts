import type { Position } from "../../../schema/backgammon/position.ts";
import { applyStep, diceAfter, legalSteps, type Step } from "../../../schema/backgammon/steps.ts";

const hitsOf = (route: readonly Step[]) => route.filter(({ hit }) => hit).length;

/**
 * Each place that one checker can reach, with the steps that take it there. Of two ways to a place
 * the shorter is kept, and then the one that hits more.
 */
export function routesFrom(position: Position, dice: readonly number[], from: number) {
  const routes = new Map<number, Step[]>();
  function walk(now: Position, left: readonly number[], route: Step[]): void {
    for (const step of legalSteps(now, left)) {
      if (step.from !== (route.at(-1)?.to ?? from)) continue;
      const next = [...route, step];
      const known = routes.get(step.to);
      const saving = known ? known.length - next.length || hitsOf(next) - hitsOf(known) : 1;
      if (saving > 0) routes.set(step.to, next);
      walk(applyStep(now, step), diceAfter(left, step.die), next);
    }
  }
  walk(position, dice, []);
  return routes;
}
