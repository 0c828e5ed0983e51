/**
 * A no-limit hold'em table, as plain data and functions that change it in place.
 *
 * Seat players and call `startHand`. Then, until `table.hand` is null: while `nextStep` names a
 * step, `advance`; otherwise `play` one of the `legalMoves` of a seat in `waitingFor`.
 */
export type { RaiseRange } from "./betting.ts";
export { callOff, startHand } from "./blinds.ts";
export type { Happening, Share } from "./happenings.ts";
export { type LegalMoves, legalMoves, type Move, type Outcome, play, waitingFor } from "./moves.ts";
export { movingButton, noteArrival, noteLeaving } from "./positions.ts";
export { type Pot, pots, potTotal } from "./pots.ts";
export { createTable, sitDown, standUp, type TableOptions, takenSeats } from "./seating.ts";
export {
  duesOf,
  type Hand,
  holeCards,
  type Phase,
  type Player,
  type Stakes,
  seatAt,
  setDues,
  type Table,
} from "./state.ts";
export { advance, nextStep, type Step } from "./steps.ts";
