import { setImmediate as nextTurn } from "node:timers/promises";

/** How long a reservation is kept on a server that keeps up. */
const TICKET_MS = 15_000;
const LONGEST_TICKET_MS = 120_000;
/** Node queues 511 connections, and accepts only one in each turn of its event loop. */
const TURNS_TO_CONNECT = 600;

/** How slowly this process's event loop turns, and so how long a client may need to connect. */
class Strain {
  /** The last few turns that were timed, in milliseconds. */
  private readonly turns = [0, 0, 0, 0, 0];

  /** Times one turn of the event loop. */
  async sample(): Promise<void> {
    await nextTurn();
    const start = performance.now();
    await nextTurn();
    this.note(performance.now() - start);
  }

  note(turnMs: number): void {
    this.turns.shift();
    this.turns.push(turnMs);
  }

  /** Were it fixed, a crowd's reservations would all run out while their connections queued. */
  ticketMs(): number {
    const median = [...this.turns].sort((one, other) => one - other)[2] as number;
    return Math.min(Math.max(Math.ceil(median * TURNS_TO_CONNECT), TICKET_MS), LONGEST_TICKET_MS);
  }
}

/** This process's. */
export const strain = new Strain();
