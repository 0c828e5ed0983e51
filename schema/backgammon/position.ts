/** Where a hit checker waits, counted from its owner's side. */
export const BAR = 25;
/** Where a checker that has been borne off lies. */
export const OFF = 0;
/** The highest point of a player's home board. */
export const HOME = 6;
/** How many checkers each player has. */
export const CHECKERS = 15;

/** How many checkers one player has in each place from `OFF` to `BAR`, counted from their side. */
export type Side = readonly number[];

/** The board as the player to move sees it. */
export interface Position {
  readonly mine: Side;
  readonly theirs: Side;
}

/** One player's checkers at the start of a game. */
export function startingSide(): number[] {
  const stacks: Record<number, number> = { 24: 2, 13: 5, 8: 3, 6: 5 };
  return Array.from({ length: BAR + 1 }, (_, place) => stacks[place] ?? 0);
}

/** The same board as the other player sees it. */
export function flip({ mine, theirs }: Position): Position {
  return { mine: theirs, theirs: mine };
}

/** The other player's number for a point. */
export function opposite(point: number): number {
  return BAR - point;
}

/** How many of a side's checkers are in a place. */
export function checkersAt(side: Side, place: number): number {
  return side[place] ?? 0;
}

/** The place of the checker that has furthest to go: `OFF` once all are borne off. */
export function rearmost(side: Side): number {
  let place = BAR;
  while (place > OFF && !side[place]) place--;
  return place;
}

/** How far a side's checkers have to go in all. */
export function pipCount(side: Side): number {
  return side.reduce((pips, checkers, place) => pips + checkers * place, 0);
}
