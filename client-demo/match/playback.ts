import type { EventOf, Spec, StateOf, Viewer } from "facedown";
import type { Frame, GamePage, Prompt } from "../page.ts";
import { type Signal, signal } from "../shell/signal.ts";

/** A step as it arrived: the state after it, and what happened in it. */
export interface Arrival {
  state: StateOf<Spec>;
  events: EventOf<Spec>[];
  seat: Viewer;
  prompt: Prompt;
}

/** Nobody is asked anything. */
export const NO_PROMPT: Prompt = {
  turn: null,
  waiting: [],
  deadlines: {},
  chosen: null,
  actions: [],
};

/** With more eventful steps than this in the queue, the oldest are not played out. */
const MOST_BEHIND = 6;

function atRest({ state, events, seat, prompt }: Arrival, before = state): Frame {
  const cue = String(state.step);
  return {
    ...prompt,
    seat,
    state,
    before,
    after: state,
    event: null,
    played: events,
    beat: 0,
    cue,
  };
}

/** Plays steps out in order, an event at a time, and hurries when it falls behind. */
export class Playback {
  readonly frame: Signal<Frame>;
  private readonly page: Pick<GamePage, "beat" | "advance">;
  private readonly pace: () => number;
  private readonly queue: Arrival[] = [];
  private playing: Iterator<Frame> | undefined;
  private timer: ReturnType<typeof setTimeout> | undefined;

  /** `pace` scales every beat, and 0 shows each step at once. */
  constructor(page: Pick<GamePage, "beat" | "advance">, first: Arrival, pace: () => number) {
    this.page = page;
    this.pace = pace;
    this.frame = signal(atRest(first));
  }

  /** Plays a step when those before it have been played. */
  push(arrival: Arrival): void {
    this.queue.push(arrival);
    if (!this.playing) this.proceed();
  }

  /** Drops whatever is still to be played, and shows a step at rest. */
  jump(arrival: Arrival): void {
    this.stop();
    this.frame.set(atRest(arrival));
  }

  /** Goes straight to the end of the step that is playing. */
  skip(): void {
    clearTimeout(this.timer);
    for (let next = this.playing?.next(); next && !next.done; next = this.playing?.next()) {
      if (!next.value.event) this.frame.set(next.value);
    }
    this.proceed();
  }

  stop(): void {
    clearTimeout(this.timer);
    this.queue.length = 0;
    this.playing = undefined;
  }

  private proceed(): void {
    for (;;) {
      const next = this.playing?.next();
      if (next && !next.done) {
        this.frame.set(next.value);
        if (!next.value.event) continue;
        this.timer = setTimeout(() => this.proceed(), next.value.beat);
        return;
      }
      const arrival = this.queue.shift();
      this.playing = arrival && this.framesOf(arrival, this.frame.value);
      if (!arrival) return;
    }
  }

  private scale(): number {
    const behind = this.queue.filter(({ events }) => events.length > 0).length;
    return behind > MOST_BEHIND ? 0 : this.pace() / Math.max(1, behind);
  }

  private *framesOf(arrival: Arrival, last: Frame): Generator<Frame> {
    const { advance, beat: beatOf } = this.page;
    const { events, prompt, state: after } = arrival;
    // A change with no step, such as who is connected, leaves the latest step as it was.
    if (after.step === last.after.step) {
      yield atRest({ ...arrival, events: last.played }, last.before);
      return;
    }
    const end = atRest(arrival, last.after);
    const stillOpen = prompt.turn !== null && prompt.turn.id === last.turn?.id;
    const held = stillOpen ? prompt : { ...NO_PROMPT, actions: prompt.actions };
    let state = advance ? last.after : after;
    for (const [at, event] of events.entries()) {
      if (this.scale() === 0) break;
      if (advance) {
        state = structuredClone(state);
        advance(state, event, after);
      }
      const beat = (beatOf?.(event) ?? 0) * this.scale();
      const played = events.slice(0, at + 1);
      if (beat > 0) yield { ...end, ...held, state, event, played, beat, cue: `${end.cue}.${at}` };
    }
    // A turn that a queued step has already closed must not be offered.
    const latest = this.queue.at(-1)?.prompt ?? prompt;
    yield latest.turn?.id === prompt.turn?.id ? end : { ...end, turn: null };
  }
}
