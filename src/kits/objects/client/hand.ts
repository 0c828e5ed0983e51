import type { Session } from "../../../client/index.ts";
import { isRefusal, type Refusal } from "../../../engine/refusal.ts";
import type { Done } from "../../../engine/requests.ts";
import { same } from "../../../state/plain.ts";
import { NOT_HELD, type ObjectSpec } from "../commands.ts";
import {
  distance,
  lengthOf,
  type Quaternion,
  STILL,
  type Transform,
  transformOf,
  type Vector,
  within,
} from "../geometry.ts";
import { MAX_SPIN, TICK_MS } from "../messages.ts";
import type { Space } from "../world.ts";
import { ask } from "./ask.ts";
import { type Glide, glidedTo, glideOn, restingAt } from "./glide.ts";

/** Two ticks, so that one late patch does not make an object stutter. */
const FOLLOW_MS = 2 * TICK_MS;
const RETURN_MS = 200;
const HEARTBEAT_MS = 500;
/** The share of the world's top speed that we keep to, so that the server never has to refuse. */
const MARGIN = 0.8;
const RELEASE_TRIES = 10;

/** An object that this client moves itself: from its grab until its release is answered. */
interface Hold {
  id: string;
  /** Resolves once the grab is answered. */
  answer: Promise<Done | Refusal>;
  granted: boolean;
  stream?: ReturnType<typeof setInterval>;
}

const pause = (ms: number) => new Promise((resume) => setTimeout(resume, ms));

function capped(speed: Vector, most: number): Vector {
  const scale = Math.min(1, (most * MARGIN) / lengthOf(speed));
  return { x: speed.x * scale, y: speed.y * scale, z: speed.z * scale };
}

/**
 * Carries objects for one client. It picks an object up before the server answers, streams its
 * place, and glides it back if the grab is refused. It also smooths the movement of every other
 * object: on each frame while `moving` is true, draw each object at `transformOf(id)`.
 */
export class Hand<S extends ObjectSpec = ObjectSpec> {
  private readonly session: Session<ObjectSpec>;
  private readonly glides = new Map<string, Glide>();
  private readonly holds = new Map<string, Hold>();
  private readonly listeners: (() => void)[];
  private current: Hold | undefined;
  /** The last release. A grab waits for it, as the server allows one object to a hand. */
  private released: Promise<unknown> = Promise.resolve();
  private clockOffset = Number.NEGATIVE_INFINITY;

  constructor(
    session: Session<S>,
    private readonly space: Space,
  ) {
    this.session = session as unknown as Session<ObjectSpec>;
    this.listeners = [
      session.on("update", () => this.follow()),
      session.on("state", () => this.follow()),
      session.on("status", () => {
        for (const hold of [...this.holds.values()]) this.giveBack(hold);
        this.released = Promise.resolve();
        this.clockOffset = Number.NEGATIVE_INFINITY;
        this.follow();
      }),
    ];
    this.follow();
  }

  /** The id of the object in this hand. It is set at once, before the server has agreed. */
  get holding(): string | undefined {
    return this.current?.id;
  }

  /** The match's time, in milliseconds, as near as a client can tell. */
  get time(): number {
    return performance.now() + this.clockOffset;
  }

  /** Whether any object is still on its way to where it should be drawn. */
  get moving(): boolean {
    const now = performance.now();
    return [...this.glides.values()].some(({ ends }) => ends > now);
  }

  /** Where to draw an object now. */
  transformOf(id: string): Transform | undefined {
    const glide = this.glides.get(id);
    return glide && glidedTo(glide, performance.now());
  }

  /** Picks an object up at once. If the server refuses, it glides back. */
  grab(id: string, how?: string): Promise<Done | Refusal> {
    if (this.current) void this.release();
    const answer = this.released.then(async () => {
      const asked = ask(this.session, "grab", how === undefined ? { id } : { id, how });
      if (this.holds.get(id) === hold) this.stream(hold);
      const given = await asked;
      hold.granted = !isRefusal(given);
      if (hold.granted) this.follow();
      else this.giveBack(hold);
      return given;
    });
    const hold: Hold = { id, answer, granted: false };
    this.current = hold;
    this.holds.set(id, hold);
    return answer;
  }

  /** Carries the held object towards a place, as fast as the world allows. */
  moveTo(position: Vector, quaternion?: Quaternion): void {
    const glide = this.current && this.glides.get(this.current.id);
    if (!this.current || !glide) return;
    const now = performance.now();
    const to = transformOf(within(this.space.size, position), quaternion ?? glide.to.quaternion);
    const way = distance(glidedTo(glide, now).position, to.position);
    const ms = (way / (this.space.maxSpeed * MARGIN)) * 1000;
    this.glides.set(this.current.id, glideOn(glide, to, now, ms));
  }

  /** Lets go once the object has reached the last place asked for. The server decides the rest. */
  release(velocity: Vector = STILL, spin: Vector = STILL): Promise<Done | Refusal> {
    const hold = this.current;
    const glide = hold && this.glides.get(hold.id);
    this.current = undefined;
    if (!hold || !glide) return Promise.resolve(NOT_HELD);
    const answer = this.putDown(hold, glide.ends, {
      id: hold.id,
      transform: glide.to,
      velocity: capped(velocity, this.space.maxSpeed),
      spin: capped(spin, MAX_SPIN),
    });
    this.released = answer;
    return answer;
  }

  /** Puts down what is held, and stops listening. */
  close(): void {
    void this.release();
    for (const stop of this.listeners) stop();
  }

  private async putDown(hold: Hold, arrives: number, message: object): Promise<Done | Refusal> {
    let [answer] = await Promise.all([hold.answer, pause(arrives - performance.now())]);
    for (let tries = 0; hold.granted && tries < RELEASE_TRIES; tries++) {
      answer = await ask(this.session, "release", message);
      // A server that was held up has seen less time pass than we have.
      if (!isRefusal(answer) || answer.code !== "too-fast") break;
      await pause(FOLLOW_MS);
    }
    this.giveBack(hold);
    return answer;
  }

  private stream(hold: Hold): void {
    let last = { transform: this.transformOf(hold.id), at: performance.now() };
    hold.stream = setInterval(() => {
      const transform = this.transformOf(hold.id);
      const at = performance.now();
      if (same(transform, last.transform) && at - last.at < HEARTBEAT_MS) return;
      last = { transform, at };
      this.session.room?.send("carry", { id: hold.id, transform });
    }, TICK_MS);
  }

  /** Hands an object back to the server, and glides it to where the server has it. */
  private giveBack(hold: Hold): void {
    clearInterval(hold.stream);
    if (this.current === hold) this.current = undefined;
    if (this.holds.get(hold.id) !== hold) return;
    this.holds.delete(hold.id);
    this.aim(hold.id, RETURN_MS);
  }

  private aim(id: string, ms: number): void {
    const to = this.session.state.objects[id]?.transform;
    const glide = this.glides.get(id);
    if (!to) this.glides.delete(id);
    else if (!glide) this.glides.set(id, restingAt(to));
    else if (!same(glide.to, to)) this.glides.set(id, glideOn(glide, to, performance.now(), ms));
  }

  private follow(): void {
    const { state, seat } = this.session;
    // The patch that was least delayed tells the time best.
    this.clockOffset = Math.max(this.clockOffset, state.time - performance.now());
    for (const hold of [...this.holds.values()]) {
      if (hold.granted && state.objects[hold.id]?.holder !== seat) this.giveBack(hold);
    }
    for (const id of new Set([...this.glides.keys(), ...Object.keys(state.objects)])) {
      if (!this.holds.has(id)) this.aim(id, FOLLOW_MS);
    }
  }
}
