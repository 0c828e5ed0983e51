import type { Step } from "../engine/advance.ts";
import { skipTurn } from "../engine/deadlines.ts";
import type { EventOf } from "../engine/events.ts";
import type { Input } from "../engine/input.ts";
import type { Match } from "../engine/match.ts";
import type { Move } from "../engine/offers.ts";
import { isRefusal, type Refusal } from "../engine/refusal.ts";
import type { Spec, ViewOf } from "../engine/spec.ts";
import type { ActionOf, Actions, Moves, OfferOf, SealedOf } from "../engine/typed-offers.ts";
import type { Viewer } from "../state/classes.ts";

/** A name with its arguments, which are left out if it has none. */
type Named<Set> = {
  [Name in keyof Set & string]: keyof Set[Name] extends never
    ? [name: Name, args?: Record<string, never>]
    : [name: Name, args: Set[Name]];
}[keyof Set & string];

/** What a handle needs of its test match. */
export interface Host<S extends Spec> {
  readonly match: Match<S>;
  /** Every step so far, with who held each seat after it: a user, null for a bot, or nobody. */
  readonly log: { step: Step; users: (string | null | undefined)[] }[];
  apply(input: Input): Step | Refusal;
}

/** Throws a refusal, for a test that did not expect one. */
export function accepted(answer: Step | Refusal, what: string): Step {
  if (!isRefusal(answer)) return answer;
  throw new Error(`${what} was refused (${answer.code}): ${answer.message}`, { cause: answer });
}

/** Someone at a test match. It sees what their client would, and does what their client could. */
export class Handle<S extends Spec = Spec> {
  private readonly host: Host<S>;
  /** A user's id, the number of a bot's seat, or null for the spectator. */
  private readonly who: string | number | null;
  private readonly arrivedAt: number;

  constructor(host: Host<S>, who: string | number | null) {
    this.host = host;
    this.who = who;
    this.arrivedAt = typeof who === "string" ? host.log.length : 0;
  }

  /** Null for the spectator, and for someone who has left. */
  get seat(): Viewer {
    return typeof this.who === "string" ? this.host.match.seatOf(this.who) : this.who;
  }

  /** The state as this person's client has it now. */
  get view(): ViewOf<S> {
    return this.host.match.view(this.seat);
  }

  /** The moves that may be made now. Empty out of turn. */
  get offers(): OfferOf<S>[] {
    return this.host.match.turn(this.place)?.offers ?? [];
  }

  /** What may be done out of turn. */
  get actions(): ActionOf<S>[] {
    return this.host.match.actions(this.place) as ActionOf<S>[];
  }

  /** The chat channels that it may speak in. */
  get channels(): string[] {
    return this.host.match.channels(this.place);
  }

  /** The sealed choice that waits for the others. */
  get chosen(): SealedOf<S> | null {
    return this.host.match.chosen(this.place) as SealedOf<S> | null;
  }

  /** Every event received so far. */
  get events(): EventOf<S>[] {
    const { who, host } = this;
    return host.log.slice(this.arrivedAt).flatMap(({ step, users }) => {
      const seat = typeof who === "string" ? users.indexOf(who) : who;
      return host.match.events(step, seat === -1 ? null : seat);
    });
  }

  /** The events of one type received so far. */
  heard<Type extends EventOf<S>["type"]>(type: Type): Extract<EventOf<S>, { type: Type }>[] {
    return this.events.filter((event) => event.type === type) as never;
  }

  /** Makes a move. Throws if it is refused. */
  move(...call: Named<Moves<S>>): Step {
    return this.must(this.send("move", call), call);
  }

  /** Takes an action. Throws if it is refused. */
  act(...call: Named<Actions<S>>): Step {
    return this.must(this.send("act", call), call);
  }

  /** Sends a command of a real-time game. Throws if it is refused. */
  command(name: string, data?: unknown): Step {
    return this.must(this.send("command", [name, data]), [name, data]);
  }

  /** Tries a move, and gives its refusal, or null if it was made. */
  tryMove(...call: Named<Moves<S>>): Refusal | null {
    return refusalIn(this.send("move", call));
  }

  /** Tries an action, and gives its refusal, or null if it was taken. */
  tryAct(...call: Named<Actions<S>>): Refusal | null {
    return refusalIn(this.send("act", call));
  }

  /** Tries a command, and gives its refusal, or null if it was carried out. */
  tryCommand(name: string, data?: unknown): Refusal | null {
    return refusalIn(this.send("command", [name, data]));
  }

  /** Lets this turn's time run out, whatever the clock says. */
  timeOut(): Step {
    return this.must(this.host.apply(skipTurn(this.host.match, this.place)), ["timeOut"]);
  }

  /** The seat, or a number that the engine refuses as no seat. */
  private get place(): number {
    return this.seat ?? -1;
  }

  private send(type: "move" | "act" | "command", call: readonly unknown[]): Step | Refusal {
    const { host, place: seat } = this;
    const name = call[0] as string;
    if (type === "command") return host.apply({ type, seat, name, data: call[1] ?? null });
    const args = (call[1] ?? {}) as Move["args"];
    const id = host.log.length;
    if (type === "act") return host.apply({ type, seat, id, name, args, guarded: true });
    const byBot = typeof this.who === "number" ? { bot: true as const } : {};
    return host.apply({ type, seat, name, args, ...byBot });
  }

  private must(answer: Step | Refusal, [name, args]: readonly unknown[]): Step {
    return accepted(answer, `Seat ${this.seat}'s ${name}(${JSON.stringify(args) ?? ""})`);
  }
}

const refusalIn = (answer: Step | Refusal) => (isRefusal(answer) ? answer : null);
