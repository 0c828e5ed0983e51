// Overtake, the game of the benchmark. Two players hold five hidden cards each. In turn they lay
// one on the pile, score a point if it beats the card below, and draw another.

/** The game's name on every server. */
export const GAME = "overtake";
/** How many moves a match has. */
export const MOVES = 100;
/** How many cards a player holds. */
export const HAND = 5;

/** Enough cards for a match, in order: numbers from 1 to 52. */
export const newDeck = (): number[] =>
  Array.from({ length: MOVES + 2 * HAND }, (_, index) => 1 + (index % 52));

/** The part of the state that everyone sees. */
export interface Pile {
  top: number;
  played: number;
}

/** One move, which must be legal. Every server but the floor runs it. */
export function lay(
  pile: Pile,
  player: { hand: { [place: number]: number }; score: number },
  place: number,
  deck: number[],
): void {
  const card = player.hand[place] as number;
  if (card > pile.top) player.score++;
  pile.top = card;
  pile.played++;
  player.hand[place] = deck.pop() as number;
}

/** Whether what a client sent names a place in a hand. */
export const isPlace = (place: unknown): place is number =>
  Number.isInteger(place) && (place as number) >= 0 && (place as number) < HAND;
