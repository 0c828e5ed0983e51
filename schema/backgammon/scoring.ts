import { CHECKERS, checkersAt, HOME, OFF, opposite, type Position, rearmost } from "./position.ts";

/** The ways to win a game, from the least to the most. */
export const RESULTS = ["single", "gammon", "backgammon"] as const;
/** A way to win a game. */
export type Result = (typeof RESULTS)[number];

/** The owner of a cube that nobody has turned yet. */
export const CENTRED = -1;

/** The doubling cube: what it multiplies the game by, and the seat that owns it or `CENTRED`. */
export interface Cube {
  readonly value: number;
  readonly owner: number;
}

/** Where a match stands at the start of a game. */
export interface MatchScore {
  /** The points that win the match. */
  readonly length: number;
  /** Each seat's points. */
  readonly scores: readonly number[];
  /** Whether this is the Crawford game, which is played without the cube. */
  readonly crawford: boolean;
  /** Version 1 caps a game's points at the match's length, and lets a dead cube be turned. */
  readonly version?: number;
}

const TOP_FACE = 64;

/** How the mover has won, or undefined while they still have a checker to bear off. */
export function gameResult({ mine, theirs }: Position): Result | undefined {
  if (checkersAt(mine, OFF) < CHECKERS) return undefined;
  if (checkersAt(theirs, OFF) > 0) return "single";
  return rearmost(theirs) >= opposite(HOME) ? "backgammon" : "gammon";
}

/** What a game is worth, even if the winner needs less. A dropped double is a single at the old value. */
export function gamePoints(match: MatchScore, cube: Cube, result: Result): number {
  const points = cube.value * (RESULTS.indexOf(result) + 1);
  return match.version === 1 ? Math.min(match.length, points) : points;
}

/** The cube at the start of a game. */
export function centredCube(): Cube {
  return { value: 1, owner: CENTRED };
}

/** Whether a single game at the cube's present value would give a seat the match. */
export function winsMatch({ length, scores }: MatchScore, cube: Cube, seat: number): boolean {
  return (scores[seat] ?? 0) + cube.value >= length;
}

/** Whether a seat may double before it rolls. The cube is dead to a seat that cannot gain by it. */
export function mayDouble(match: MatchScore, cube: Cube, seat: number): boolean {
  const dead =
    match.version === 1
      ? cube.value >= Math.max(TOP_FACE, match.length)
      : winsMatch(match, cube, seat);
  if (match.crawford || dead) return false;
  return cube.owner === CENTRED || cube.owner === seat;
}

/** The cube once a seat has taken a double. */
export function takeCube(cube: Cube, taker: number): Cube {
  return { value: cube.value * 2, owner: taker };
}

/** The score after a game. The next is the Crawford game if this first brought anyone within one. */
export function scoreAfter(match: MatchScore, winner: number, points: number): MatchScore {
  const scores = match.scores.map((score, seat) => (seat === winner ? score + points : score));
  const matchPoint = match.length - 1;
  const crawford = Math.max(...scores) === matchPoint && !match.scores.includes(matchPoint);
  return { length: match.length, scores, crawford };
}

/** The seat that has won the match, if either has. */
export function matchWinner({ length, scores }: MatchScore): number | undefined {
  const seat = scores.findIndex((score) => score >= length);
  return seat < 0 ? undefined : seat;
}
