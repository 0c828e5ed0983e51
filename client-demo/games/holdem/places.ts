/** The table has ten places, clockwise from 0 at the bottom. Fewer seats spread out over them. */
const IN_USE = [
  [0, 5],
  [0, 3, 7],
  [0, 3, 5, 7],
  [0, 2, 4, 6, 8],
  [0, 2, 3, 5, 7, 8],
  [0, 2, 3, 4, 6, 7, 8],
  [0, 2, 3, 4, 5, 6, 7, 8],
  [0, 1, 2, 3, 4, 6, 7, 8, 9],
  [0, 1, 2, 3, 4, 5, 6, 7, 8, 9],
];

/** Where a seat is drawn when `near` is at the bottom: its row from 0 to 5, and its side. */
export function placeOf(seat: number, near: number, seats: number) {
  const place = IN_USE[seats - 2]?.[(seat - near + seats) % seats] ?? 0;
  return place > 5 ? { row: 10 - place, side: "right" } : { row: place, side: "left" };
}
