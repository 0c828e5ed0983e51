/**
 * The players in order of play, starting after the seat `after` and wrapping around. That seat need
 * not be among them, so it can be a dealer button whose holder has folded or left.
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

/** The next player's seat after `seat`, wrapping around. With no players, `seat` itself. */
export function seatAfter(players: readonly { seat: number }[], seat: number): number {
  return (players.find((player) => player.seat > seat) ?? players[0])?.seat ?? seat;
}
