import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { NO_PROMPT, Playback } from "../../client-demo/match/playback.ts";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

/** A game in which each event scores a point. */
const page = { beat: () => 100, advance: (state) => state.score++ };

const step = (number, events, turn = null) => ({
  state: { step: number, score: number * 2 },
  events: [...events].map((type) => ({ type })),
  seat: 0,
  prompt: { ...NO_PROMPT, turn: turn && { id: turn } },
});

function start(pace = 1, turn = null) {
  const playback = new Playback(page, step(0, "", turn), () => pace);
  const shown = [];
  playback.frame.follow(({ event, state, turn }) => {
    shown.push(`${event?.type ?? "rest"} ${state.score}${turn ? ` turn ${turn.id}` : ""}`);
  });
  return { playback, shown };
}

test("events play one by one, and the turn that they lead to waits for them", () => {
  const { playback, shown } = start();
  playback.push(step(1, "ab", 7));
  expect(shown).toEqual(["a 1"]);
  vi.runAllTimers();
  expect(shown).toEqual(["a 1", "b 2", "rest 2 turn 7"]);
});

test("a turn that was open already stays open meanwhile", () => {
  const { playback, shown } = start(1, 7);
  playback.push(step(1, "ab", 7));
  expect(shown).toEqual(["a 1 turn 7"]);
});

test("a turn that a later step has closed is never offered", () => {
  const { playback, shown } = start();
  playback.push(step(1, "ab", 7));
  playback.push(step(2, "cd"));
  vi.runAllTimers();
  expect(shown).toEqual(["a 1", "b 2", "rest 2", "c 3", "d 4", "rest 4"]);
});

test("with no pace, each step is shown at once", () => {
  const { playback, shown } = start(0);
  playback.push(step(1, "ab", 7));
  expect(shown).toEqual(["rest 2 turn 7"]);
});

test("skipping ends the step that is playing, and no other", () => {
  const { playback, shown } = start();
  playback.push(step(1, "ab"));
  playback.push(step(2, "cd"));
  playback.skip();
  expect(shown).toEqual(["a 1", "rest 2", "c 3"]);
});

test("a table that is far behind drops old events, hurries, and ends on the latest state", () => {
  const { playback, shown } = start();
  const beats = [];
  playback.frame.follow(({ event, beat }) => event && beats.push(beat));
  for (let number = 1; number <= 50; number++) playback.push(step(number, "ab"));
  vi.runAllTimers();
  expect(beats.length).toBeLessThan(20);
  expect([beats[1] < 100, beats.at(-1), shown.at(-1)]).toEqual([true, 100, "rest 100"]);
});

test("on a short clock, a long run of events takes only a little of the turn", () => {
  const { playback, shown } = start();
  playback.push(step(1, "a".repeat(100)));
  playback.push({ ...step(2, "b".repeat(100), 7), timeLeft: 15_000 });
  vi.advanceTimersByTime(2500);
  expect([shown.length > 100, shown.at(-1)]).toEqual([true, "rest 4 turn 7"]);
});

test("a turn is taken off the table as soon as a step closes it", () => {
  const { playback, shown } = start(1, 7);
  playback.push(step(1, "ab", 7));
  playback.push(step(2, "", 8));
  vi.runAllTimers();
  expect(shown).toEqual(["a 1 turn 7", "a 1", "b 2", "rest 2", "rest 4 turn 8"]);
});
