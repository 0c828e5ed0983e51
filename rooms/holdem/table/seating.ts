import { MOST_SEATS, type Stakes, seatAt, type Table } from "./state.ts";

/** How a table is set up. Without `ante` there is none; with it, everyone pays unless told. */
export interface TableOptions extends Partial<Stakes> {
  seats: number;
  smallBlind: number;
  bigBlind: number;
}

function assertWhole(name: string, value: number, least: number, most = Number.MAX_SAFE_INTEGER) {
  if (Number.isInteger(value) && value >= least && value <= most) return;
  throw new RangeError(`${name} must be a whole number from ${least} to ${most}, not ${value}`);
}

/** An empty table. Throws on options that make no game. */
export function createTable(options: TableOptions): Table {
  const { seats, smallBlind, bigBlind, ante = 0, antePaidBy = "everyone" } = options;
  assertWhole("The number of seats", seats, 2, MOST_SEATS);
  assertWhole("The big blind", bigBlind, 1);
  assertWhole("The small blind", smallBlind, 0, bigBlind);
  assertWhole("The ante", ante, 0);
  return {
    stakes: { smallBlind, bigBlind, ante, antePaidBy },
    seats: Array.from({ length: seats }, () => ({ taken: false, chips: 0 })),
    last: null,
    hand: null,
    secrets: { deck: [], hole: [] },
  };
}

/** Seats a player, at any time. They play from the next hand. */
export function sitDown(table: Table, seat: number, chips: number): void {
  if (seatAt(table, seat).taken) throw new Error(`Seat ${seat} is taken`);
  assertWhole("A buy-in", chips, 1);
  table.seats[seat] = { taken: true, chips };
}

/** Frees a seat that is not in a hand, and returns its chips. */
export function standUp(table: Table, seat: number): number {
  const { taken, chips } = seatAt(table, seat);
  if (!taken) throw new Error(`Seat ${seat} is empty`);
  if (table.hand?.players.some((player) => player.seat === seat)) {
    throw new Error(`Seat ${seat} is in a hand: wait until it ends`);
  }
  table.seats[seat] = { taken: false, chips: 0 };
  return chips;
}

/** The seats that are taken. The next hand is dealt to those of them that have chips. */
export const takenSeats = (table: Table): number[] =>
  table.seats.flatMap(({ taken }, seat) => (taken ? [seat] : []));
