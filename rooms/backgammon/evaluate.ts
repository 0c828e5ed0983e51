import {
  BAR,
  checkersAt,
  flip,
  HOME,
  OFF,
  opposite,
  type Position,
  pipCount,
  rearmost,
  type Side,
} from "../../schema/backgammon/position.ts";

/** What holding each point is worth in pips, from `OFF` up: most for those that block, or anchor. */
const POINT_WORTH = [0, 1, 2, 4, 6, 8, 8, 5, 4, 3, 2, 1, 1, 2, 1, 1, 1, 1, 3, 2, 5, 4, 2, 1, 1];
/** How many of the 36 rolls carry one checker each distance, on an open board. */
const SHOTS = [0, 11, 12, 14, 15, 15, 17, 6, 6, 5, 3, 2, 3];
/** Being on roll is worth half of an average roll. */
const ON_ROLL = 4;

/** Roughly how many pips ahead the player is who has just moved. */
export function evaluate(position: Position): number {
  const { mine, theirs } = position;
  const race = effectivePips(theirs) - effectivePips(mine) - ON_ROLL;
  if (isRace(position)) return race;
  return race + structure(position) - structure(flip(position)) - exposure(position);
}

/** A rough chance that the player who has just moved wins the game. */
export function winChance(position: Position): number {
  const pips = pipCount(position.mine) + pipCount(position.theirs);
  // A lead counts for more the less there is left to roll, and for less while a hit can undo it.
  const spread = isRace(position) ? 0.6 * Math.sqrt(pips) : 48;
  return 1 / (1 + Math.exp(-evaluate(position) / spread));
}

function isRace({ mine, theirs }: Position): boolean {
  return rearmost(mine) + rearmost(theirs) < BAR;
}

/** Pips, plus what is wasted in bearing each checker off and in bringing stragglers home. */
function effectivePips(side: Side): number {
  let pips = 0;
  for (let place = OFF + 1; place <= BAR; place++) {
    pips += checkersAt(side, place) * (place + 2 + Math.ceil(place / HOME) / 2);
  }
  return pips;
}

/** The worth of the mover's points and primes, and of keeping the opponent on the bar. */
function structure({ mine, theirs }: Position): number {
  const lastEnemy = opposite(rearmost(theirs));
  let worth = 0;
  let run = 0;
  for (let point = lastEnemy + 1; point < BAR; point++) {
    run = checkersAt(mine, point) >= 2 ? run + 1 : 0;
    if (run > 0) worth += (POINT_WORTH[point] ?? 0) + Math.min(run, HOME) - 1;
  }
  return worth + checkersAt(theirs, BAR) * entryCost(mine);
}

/** The pips that the mover can expect to lose to the next roll's hits. */
function exposure({ mine, theirs }: Position): number {
  const setback = 6 + entryCost(theirs);
  let loss = 0;
  for (let point = 1; point < BAR; point++) {
    if (checkersAt(mine, point) !== 1) continue;
    let safe = 1;
    for (let distance = 1; distance < SHOTS.length; distance++) {
      if (checkersAt(theirs, opposite(point) + distance)) safe *= 1 - (SHOTS[distance] ?? 0) / 36;
    }
    // A hit deep in the opponent's home loses little, and leaves them a blot of their own.
    loss += (1 - safe) * (opposite(point) + (opposite(point) > HOME ? setback : 0));
  }
  return loss;
}

/** What it costs, in pips, to be on the bar against this side's home board. */
function entryCost(side: Side): number {
  let closed = 0;
  for (let point = 1; point <= HOME; point++) if (checkersAt(side, point) >= 2) closed++;
  return 3 + (closed * closed) / 2;
}
