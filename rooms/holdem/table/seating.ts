import { type Stakes, seatAt, type Table } from "./state.ts";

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
  assertWhole("The number of seats", seats, 2, 10);
  assertWhole("The big blind", bigBlind, 1);
  assertWhole("The small blind", smallBlind, 1, bigBlind);
  assertWhole("The ante", ante, 0);
  return {
    stakes: { smallBlind, bigBlind, ante, antePaidBy },
    seats: Array.from({ length: seats }, () => ({ status: "empty", chips: 0 })),
    last: null,
    hand: null,
    secrets: { deck: [], hole: [] },
  };
}

/** Whether a seat is part of the hand in play, folded or not. Its stack is then fixed. */
export const isInHand = (table: Table, seat: number): boolean =>
  table.hand?.players.some((player) => player.seat === seat) ?? false;

function takenSeat(table: Table, seat: number) {
  const place = seatAt(table, seat);
  if (place.status === "empty") throw new Error(`Seat ${seat} is empty`);
  return place;
}

function idleSeat(table: Table, seat: number) {
  if (isInHand(table, seat)) throw new Error(`Seat ${seat} is in a hand: wait until it ends`);
  return takenSeat(table, seat);
}

/** Seats a player, at any time. They play from the next hand. */
export function sitDown(table: Table, seat: number, chips: number): void {
  if (seatAt(table, seat).status !== "empty") throw new Error(`Seat ${seat} is taken`);
  assertWhole("A buy-in", chips, 1);
  table.seats[seat] = { status: "in", chips };
}

/** Frees a seat that is not in a hand, and returns its chips. */
export function standUp(table: Table, seat: number): number {
  const { chips } = idleSeat(table, seat);
  table.seats[seat] = { status: "empty", chips: 0 };
  return chips;
}

/** Adds to the stack of a seat that is not in a hand. */
export function topUp(table: Table, seat: number, chips: number): void {
  assertWhole("A top-up", chips, 1);
  idleSeat(table, seat).chips += chips;
}

/** Leaves a seat out of the hands that start from now on. */
export function sitOut(table: Table, seat: number): void {
  takenSeat(table, seat).status = "out";
}

/** Undoes `sitOut`. */
export function sitIn(table: Table, seat: number): void {
  takenSeat(table, seat).status = "in";
}

/** The seats that the next hand would be dealt to: sitting in, with chips. A hand needs two. */
export const readySeats = (table: Table): number[] =>
  table.seats.flatMap(({ status, chips }, seat) => (status === "in" && chips > 0 ? [seat] : []));
