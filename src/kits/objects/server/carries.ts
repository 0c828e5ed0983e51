import { because } from "../../../engine/causes.ts";
import type { Input } from "../../../engine/input.ts";
import { isRefusal, type Refusal, refuse } from "../../../engine/refusal.ts";
import { cached } from "../../../state/cached.ts";
import { NOT_HELD } from "../commands.ts";
import { flownTo } from "../flight.ts";
import { distance, type Transform } from "../geometry.ts";
import { LET_GO } from "../holding.ts";
import { messagesOf, objectId, readMessage } from "../messages.ts";
import { type AnyThing, heldBy, NOBODY, type Objects, thingAt } from "../thing.ts";
import type { Space } from "../world.ts";

/** Seconds of travel that a holder starts with: it picked the object up before we heard of it. */
const HEAD_START = 0.2;
/** Seconds of travel that a holder can save up, as a network delivers messages in bunches. */
const MAX_SAVED = 1;

const TOO_FAST = because("carried-too-far");

/** One object on its way in one connection's hand. None of it is stored. */
class Carry {
  /** When its holder last sent a good transform, in milliseconds. */
  heardAt = performance.now();
  private seconds = HEAD_START;

  constructor(
    readonly id: string,
    /** The connection that picked it up. */
    readonly sender: string,
    public transform: Transform,
  ) {}

  /** Moves it, unless that would take an impossible speed. */
  moveTo(transform: Transform, maxSpeed: number): Refusal | undefined {
    const now = performance.now();
    const saved = Math.min(this.seconds + (now - this.heardAt) / 1000, MAX_SAVED);
    const needed = distance(this.transform.position, transform.position) / maxSpeed;
    // A way that is longer than anyone can save up for is allowed once its time has passed.
    if (needed > Math.max(saved, (now - this.heardAt) / 1000)) return TOO_FAST;
    this.seconds = Math.max(saved - needed, 0);
    this.heardAt = now;
    this.transform = transform;
    return undefined;
  }
}

/** Who sent something: a seat, and a name for the connection. */
export interface Sender {
  seat: number;
  id: string;
}

/** The objects of a stored state that are held or in flight. */
export const movingIn = cached((state: Objects) =>
  Object.values(state.objects).filter(({ holder, _flight }) => holder !== NOBODY || _flight),
);

/** What is in motion in one room. The stored state says who holds what; this knows where. */
export class Carries {
  private readonly messages: ReturnType<typeof messagesOf>;
  private readonly bySeat = new Map<number, Carry>();

  constructor(
    private readonly space: Space,
    private readonly silenceMs: number,
  ) {
    this.messages = messagesOf(space);
  }

  /** Where each moving object is at a time of the match. */
  transforms(state: Objects, now: number): Record<string, Transform> {
    const where = (thing: AnyThing) =>
      thing._flight ? flownTo(this.space, thing._flight, now) : this.of(thing)?.transform;
    return Object.fromEntries(
      movingIn(state).map((thing) => [thing.id, where(thing) ?? thing.transform]),
    );
  }

  /** Takes in a streamed transform, or that of a release. */
  follow(state: Objects, sender: Sender, data: unknown): Refusal | undefined {
    const message = readMessage(this.messages.carry, data);
    if (isRefusal(message)) return message;
    const thing = thingAt(state, message.read.id);
    const carry = thing?.holder === sender.seat ? this.of(thing) : undefined;
    if (carry?.sender !== sender.id) return NOT_HELD;
    return carry.moveTo(message.read.transform, this.space.maxSpeed);
  }

  /** The input for a request whose turn has come, or why there is none. */
  inputFor(state: Objects, sender: Sender, name: string, data: unknown, now: number) {
    const refusal = name === "release" ? this.follow(state, sender, data) : undefined;
    if (refusal) return refusal;
    if (name === "grab") this.begin(state, sender, data, now);
    try {
      // Through JSON, so that the rules get now what they will get from the log.
      const stored: unknown = JSON.parse(JSON.stringify(data ?? null));
      return { type: "command", seat: sender.seat, name, data: stored } satisfies Input;
    } catch {
      return refuse("bad-args", "The message is not plain data.");
    }
  }

  /** Notes that a connection is gone. */
  abandon(sender: string): void {
    for (const carry of this.bySeat.values()) {
      if (carry.sender === sender) carry.heardAt = Number.NEGATIVE_INFINITY;
    }
  }

  /** The input that frees an object whose holder is gone or silent, if there is one. */
  overdue(state: Objects, snap = true): Input | undefined {
    for (const thing of movingIn(state)) {
      const carry = this.of(thing);
      const heard = carry && performance.now() - carry.heardAt < this.silenceMs;
      if (thing.holder === NOBODY || heard) continue;
      const data = { ...(carry && { transform: carry.transform }), snap };
      return { type: "command", seat: thing.holder, name: LET_GO, data };
    }
    return undefined;
  }

  private of({ id, holder }: AnyThing): Carry | undefined {
    const carry = this.bySeat.get(holder);
    return carry?.id === id ? carry : undefined;
  }

  /** Gets ready for a grab. If the rules refuse it, the state never agrees and it counts for nothing. */
  private begin(state: Objects, { seat, id: sender }: Sender, data: unknown, now: number): void {
    const thing = thingAt(state, objectId.safeParse((data as { id?: unknown })?.id).data ?? "");
    const held = heldBy(state, seat);
    if (!thing || (held && held !== thing)) return;
    const from = this.transforms(state, now)[thing.id] ?? thing.transform;
    // Grabbing again what one holds gives no second head start.
    if (held && this.of(held)?.sender === sender) return;
    this.bySeat.set(seat, new Carry(thing.id, sender, from));
  }
}
