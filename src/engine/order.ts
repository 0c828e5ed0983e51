/**
 * Players in the order of play, from the first one after a seat and round to that seat itself. The
 * seat need not be among them, so it can be a button whose holder has folded or left.
 */
export function clockwise<Player extends { seat: number }>(
  players: readonly Player[],
  after: number,
): Player[] {
  return [
    ...players.filter(({ seat }) => seat > after),
    ...players.filter(({ seat }) => seat <= after),
  ];
}

/** The next of the players' seats after a seat, going round the table. With no players, itself. */
export function seatAfter(players: readonly { seat: number }[], seat: number): number {
  return clockwise(players, seat)[0]?.seat ?? seat;
}
