import { BAR, checkersAt, HOME, OFF, opposite, type Position, rearmost } from "./position.ts";

/** One checker moved by one die, counted from the mover's side. */
export interface Step {
  readonly from: number;
  readonly to: number;
  readonly die: number;
  /** Whether it sends one of the opponent's checkers to the bar. */
  readonly hit: boolean;
}

/** The dice that a roll gives to play: four for doubles. */
export function diceToPlay(first: number, second: number): number[] {
  return first === second ? [first, first, first, first] : [first, second];
}

/** The dice that are left once one has been played. */
export function diceAfter(dice: readonly number[], die: number): number[] {
  return dice.toSpliced(dice.indexOf(die), 1);
}

/** The position after a legal step. */
export function applyStep({ mine, theirs }: Position, step: Step): Position {
  return {
    mine: shift(mine, step.from, step.to),
    theirs: step.hit ? shift(theirs, opposite(step.to), BAR) : theirs,
  };
}

/**
 * The steps that lead to a full legal play of the dice that are left, no two with the same `from`
 * and `to`. None means that the turn is complete, or that the player is blocked.
 */
export function legalSteps(position: Position, dice: readonly number[]): Step[] {
  const steps = looseSteps(position, dice);
  const lengths = steps.map((step) => longestPlayFrom(position, dice, step));
  const longest = Math.max(...lengths);
  const full = steps.filter((_, index) => lengths[index] === longest);
  // Larger dice come first, so this is the rule that a lone die must be the larger one.
  if (longest === 1) return full.filter((step) => step.die === full[0]?.die);
  // If both dice bear off one checker, both reach past every other: spending either loses no play.
  return full.filter(
    (step, index) =>
      index === full.findIndex(({ from, to }) => from === step.from && to === step.to),
  );
}

/** The steps that each die allows by itself, larger die first, whatever they leave to play. */
export function looseSteps({ mine, theirs }: Position, dice: readonly number[]): Step[] {
  const steps: Step[] = [];
  const rear = rearmost(mine);
  const nearest = rear === BAR ? BAR : 1;
  for (let die = 6; die >= 1; die--) {
    if (!dice.includes(die)) continue;
    for (let from = rear; from >= nearest; from--) {
      if (!mine[from]) continue;
      const to = from - die;
      if (to > OFF) {
        const defenders = checkersAt(theirs, opposite(to));
        if (defenders < 2) steps.push({ from, to, die, hit: defenders === 1 });
      } else if (rear <= HOME && (to === OFF || from === rear)) {
        steps.push({ from, to: OFF, die, hit: false });
      }
    }
  }
  return steps;
}

/** The most dice that a play which opens with this step can use. */
function longestPlayFrom(position: Position, dice: readonly number[], step: Step): number {
  if (dice.length === 1) return 1;
  const after = applyStep(position, step);
  const left = diceAfter(dice, step.die);
  let longest = 0;
  for (const next of looseSteps(after, left)) {
    longest = Math.max(longest, longestPlayFrom(after, left, next));
    if (longest === left.length) break;
  }
  return 1 + longest;
}

function shift(side: readonly number[], from: number, to: number): number[] {
  const moved = side.slice();
  moved[from] = checkersAt(side, from) - 1;
  moved[to] = checkersAt(side, to) + 1;
  return moved;
}
