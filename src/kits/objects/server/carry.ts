import { type Refusal, refuse } from "../../../engine/refusal.ts";
import { distance, type Transform } from "../geometry.ts";

/** Seconds of travel that a holder starts with: it picked the object up before we heard of it. */
const HEAD_START = 0.2;
/** Seconds of travel that a holder can save up, as a network delivers messages in bunches. */
const MOST_SAVED = 1;

const TOO_FAST = refuse("too-fast", "That is too far to have carried it in the time.");

/** One object on its way in one connection's hand. None of it is stored. */
export class Carry {
  transform: Transform;
  /** When its holder last sent a good transform, in milliseconds. */
  heardAt: number;
  private seconds = HEAD_START;

  constructor(
    readonly id: string,
    /** The connection that picked it up. */
    readonly sender: string,
    from: Transform,
    private readonly maxSpeed: number,
    now: number,
  ) {
    this.transform = from;
    this.heardAt = now;
  }

  /** Moves it, unless that would take an impossible speed. */
  moveTo(transform: Transform, now: number): Refusal | undefined {
    const saved = Math.min(this.seconds + (now - this.heardAt) / 1000, MOST_SAVED);
    const needed = distance(this.transform.position, transform.position) / this.maxSpeed;
    // A way that is longer than anyone can save up for is allowed once its time has passed.
    if (needed > Math.max(saved, (now - this.heardAt) / 1000)) return TOO_FAST;
    this.seconds = Math.max(saved - needed, 0);
    this.heardAt = now;
    this.transform = transform;
    return undefined;
  }
}
