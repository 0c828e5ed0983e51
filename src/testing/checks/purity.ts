import type { Definition, Game, Reading } from "../../engine/definition.ts";
import { copy, type Fields } from "../../state/plain.ts";
import { difference, thrown } from "./difference.ts";
import { type Check, firstIn } from "./trace.ts";

const MAX_SAMPLES = 20;

/** A game whose reading hooks report to `changed` when they write. */
function guarded(game: Game, changed: (hook: string, path: string) => void): Game {
  const guard = <T extends object>(hooks: T, where: string, names = Object.keys(hooks)): T => {
    const wrapped = { ...hooks } as Fields;
    for (const name of names) {
      const hook = wrapped[name];
      if (typeof hook !== "function") continue;
      wrapped[name] = (reading: Reading) => {
        const given = { state: reading.state, rules: reading.rules };
        const before = copy(given);
        const answer = hook(reading);
        const change = difference(before, given);
        if (change) changed(`${where}.${name}`, change.path);
        return answer;
      };
    }
    return wrapped as T;
  };
  const each = <T extends object>(set: Record<string, T>, where: string, names: string[]) =>
    Object.fromEntries(
      Object.entries(set).map(([name, hooks]) => [name, guard(hooks, `${where}.${name}`, names)]),
    );
  const { phases, actions = {}, alarm, invariants = {} } = game.definition;
  const definition: Definition = {
    ...guard(game.definition, "rules", ["eliminated", "chat"]),
    phases: each(phases, "phases", ["who", "mayAnswer", "about", "offers", "pause", "next"]),
    actions: each(actions, "actions", ["offer", "about"]),
    alarm: alarm && guard(alarm, "alarm", ["at"]),
    invariants: guard(invariants, "invariants"),
  };
  return { ...game, definition };
}

/** Hooks that only read, and filters, change nothing. No hook changes the match's options. */
export const readOnly: Check = (trace) => {
  let found: { message: string; path: string } | undefined;
  const changed = (hook: string, path: string) => {
    found ??= { message: `${hook} may only read, but it changed ${path}`, path };
  };
  const match = trace.at(undefined, guarded(trace.game, changed));
  const unguarded = trace.at();
  const sampled = new Set(trace.sample(MAX_SAMPLES));
  // The match is played afresh, because a hook that writes has already changed the trace's states.
  return firstIn("read-only", trace.frames, (frame) => {
    match.position = unguarded.position;
    unguarded.apply(frame.entry.input, frame.entry);
    if (sampled.has(frame)) {
      match.apply(frame.entry.input, frame.entry);
      void [match.due, match.brokenInvariants(), match.channels(0)];
      for (const seat of trace.viewers) if (seat !== null) match.actions(seat);
      const before = copy(match.state);
      for (const viewer of trace.viewers) match.sentView(viewer);
      const change = difference(before, match.state, "state");
      if (change) changed("A filter or a codec", change.path);
    }
    const change = difference(trace.origin.terms.rules, unguarded.terms.rules, "rules");
    return found ?? (change && { message: `A hook changed ${change.path}`, path: change.path });
  });
};

/** Runs some code in which the clock and the system's randomness throw. */
function withoutClockOrRandom<T>(run: () => T): T {
  const forbid = (name: string) =>
    function forbidden() {
      const error = new Error(`Rules may not use ${name}: use chance and now from the context`);
      Error.captureStackTrace(error, forbidden);
      throw error;
    };
  const NoDate = new Proxy(Date, {
    construct: (Real, parts) =>
      parts.length === 0 ? forbid("new Date()")() : Reflect.construct(Real, parts),
  });
  const swaps: [object, string, unknown][] = [
    [Math, "random", forbid("Math.random")],
    [Date, "now", forbid("Date.now")],
    [performance, "now", forbid("performance.now")],
    [crypto, "getRandomValues", forbid("crypto.getRandomValues")],
    [crypto, "randomUUID", forbid("crypto.randomUUID")],
    [globalThis, "Date", NoDate],
  ];
  const kept = swaps.map(([owner, name]) => Reflect.get(owner, name));
  for (const [owner, name, value] of swaps) Reflect.set(owner, name, value);
  try {
    return run();
  } finally {
    for (const [at, [owner, name]] of swaps.entries()) Reflect.set(owner, name, kept[at]);
  }
}

/** A step depends on its position and its input, and on nothing else. */
export const deterministic: Check = (trace) => {
  const match = trace.at();
  const again = (frames: typeof trace.frames) =>
    firstIn("deterministic", frames, ({ entry, before, after, step }) => {
      match.position = before;
      try {
        const repeated = match.apply(entry.input, entry);
        const change = difference(after, match.position) ?? difference(step, repeated);
        if (!change) return undefined;
        const { path, one, other } = change;
        const hint = "Is something kept outside the state?";
        return { message: `The same step made ${path} ${one}, and then ${other}. ${hint}`, path };
      } catch (error) {
        return thrown(error);
      }
    });
  // The steps are repeated last to first, so that a variable outside the state has the wrong value.
  return withoutClockOrRandom(() => again(trace.frames.toReversed()));
};
