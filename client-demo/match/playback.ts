import type { EventOf, Spec, StateOf, Viewer } from "facedown";
import type { Frame, GamePage, Prompt } from "../page.ts";
import { type Signal, signal } from "../shell/signal.ts";

/** A step as it arrived: the state after it, and what happened in it. */
export interface Arrival {
  state: StateOf<Spec>;
  events: EventOf<Spec>[];
  seat: Viewer;
  prompt: Prompt;
  /** How many milliseconds the viewer had left for their turn, if it has a clock. */
  timeLeft?: number;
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
/** The share of a turn's time that the events before it may take. */
const SHARE_OF_TURN = 0.15;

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
  /** The viewer's turn as of the newest step, and the time by which it must be on show. */
  private open: { id: number | undefined; showBy: number };

  /** `pace` scales every beat, and 0 shows each step at once. */
  constructor(page: Pick<GamePage, "beat" | "advance">, first: Arrival, pace: () => number) {
    this.page = page;
    this.pace = pace;
    this.frame = signal(atRest(first));
    this.open = { id: first.prompt.turn?.id, showBy: Infinity };
  }

  /** Plays a step when those before it have been played. */
  push(arrival: Arrival): void {
    const { prompt, timeLeft = Infinity } = arrival;
    const changed = prompt.turn?.id !== this.open.id;
    if (changed) this.open = { id: prompt.turn?.id, showBy: Date.now() + timeLeft * SHARE_OF_TURN };
    this.queue.push(arrival);
    const shown = this.frame.value;
    if (!this.playing || (changed && shown.beat > timeLeft * SHARE_OF_TURN)) this.proceed();
    else if (changed && shown.turn) this.frame.set({ ...shown, turn: null });
  }

  /** Drops whatever is still to be played, and shows a step at rest. */
  jump(arrival: Arrival): void {
    this.stop();
    this.frame.set(atRest(arrival));
  }

  /** Goes straight to the end of the step that is playing. */
  skip(): void {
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
    clearTimeout(this.timer);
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

  /** What to scale a beat by, given the events that are left of the step that is playing. */
  private scale(left: Arrival["events"]): number {
    const behind = this.queue.filter(({ events }) => events.length > 0).length;
    if (behind > MOST_BEHIND) return 0;
    const toPlay = [...left, ...this.queue.flatMap(({ events }) => events)];
    const beats = toPlay.reduce((sum, event) => sum + (this.page.beat?.(event) ?? 0), 0);
    const toFit = Math.max(0, this.open.showBy - Date.now()) / Math.max(1, beats);
    return Math.min(this.pace() / Math.max(1, behind), toFit);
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
    // A turn that a queued step has already closed must not be offered.
    const isCurrent = () => prompt.turn?.id === this.open.id;
    let state = advance ? last.after : after;
    for (const [at, event] of events.entries()) {
      const scale = this.scale(events.slice(at));
      if (scale === 0) break;
      if (advance) {
        state = structuredClone(state);
        advance(state, event, after);
      }
      const beat = (beatOf?.(event) ?? 0) * scale;
      const held = stillOpen && isCurrent() ? prompt : { ...NO_PROMPT, actions: prompt.actions };
      const played = events.slice(0, at + 1);
      if (beat > 0) yield { ...end, ...held, state, event, played, beat, cue: `${end.cue}.${at}` };
    }
    yield isCurrent() ? end : { ...end, turn: null };
  }
}
