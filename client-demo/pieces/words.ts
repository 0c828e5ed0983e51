/** "1 seat" or "3 seats". */
export const counted = (count: number, noun: string): string =>
  `${count} ${noun}${Math.abs(count) === 1 ? "" : "s"}`;

/** What each seat is called. */
export const namesOf = (seats: readonly { name: string }[]): string[] =>
  seats.map(({ name }, seat) => name || `Seat ${seat + 1}`);

/** "Ada, Bo and Cy". */
export const listOf = (names: readonly string[]): string =>
  new Intl.ListFormat("en-GB").format(names);
