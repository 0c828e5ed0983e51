/** What clearing the centre scores. */
export const CLEAR_BONUS = 5;

/** The score that wins the solitaire. */
export const WINNING_SCORE = 15;

/** A round's score: 1 for each card won and 5 for each clearance, less 1 for each card held. */
export function score({ won, clears, held }: Record<"won" | "clears" | "held", number>): number {
  return won + clears * CLEAR_BONUS - held;
}
