import { setImmediate as nextTurn } from "node:timers/promises";

/** How long a reservation lasts on a server that keeps up, and at the most. */
const RESERVATION_MS = { least: 15_000, most: 120_000 };
/** Node accepts only one connection in each turn of its event loop, and thousands may be queued. */
const TURNS_TO_CONNECT = 5000;

/** Measures how slowly the event loop turns, and so how long a client may need to connect. */
export class LoopLag {
  /** It grows with the lag. Otherwise a crowd's reservations would expire while they queued. */
  reservationMs = RESERVATION_MS.least;
  /** The last few turns that were timed, in milliseconds. */
  private readonly turns = [0, 0, 0, 0, 0];

  /** Times one turn of the event loop. */
  async sample(): Promise<void> {
    await nextTurn();
    const start = performance.now();
    await nextTurn();
    this.record(performance.now() - start);
  }

  private record(turnMs: number): void {
    this.turns.shift();
    this.turns.push(turnMs);
    const median = this.turns.toSorted((one, other) => one - other)[2] as number;
    const { least, most } = RESERVATION_MS;
    this.reservationMs = Math.min(Math.max(Math.ceil(median * TURNS_TO_CONNECT), least), most);
  }
}
