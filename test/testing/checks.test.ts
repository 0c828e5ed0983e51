import { codec, filter, int, Match, one, refuse, some, type, z } from "facedown";
import { assertGame, checkGame } from "facedown/testing";
import { afterEach, describe, expect, test, vi } from "vitest";
import { Mirror } from "../../src/state/mirror.ts";
import { Counter, counter, guessing } from "./counter.ts";
import { game as dice } from "./dice-table.ts";

const quick = { effort: 0.1 };
const failure = async (game, check, options = {}) => {
  const { failures } = await checkGame(game, { ...quick, ...options });
  expect(failures.map((found) => found.check)).toContain(check);
  return failures.find((found) => found.check === check);
};

afterEach(() => vi.restoreAllMocks());

class Rounded extends Counter {
  @codec({ type: "number", encode: Math.round, decode: (sent) => sent }) share = 0.5;
}

class Peeking extends Counter {
  @filter((_, state) => state.added.sort().length > 0) @type("uint8") mark = 0;
}

const adding = (onAdd) => counter({ onAdd });
const offering = (amount, onAdd) =>
  counter({ onAdd, phase: { offers: () => ({ add: { amount } }) } });
const fail = () => {
  throw new Error("Planted");
};
let outside = 0;

const FAULTS = {
  runs: [["rules that throw", adding(({ state }) => state.count > 5 && fail()), "Planted"]],
  ends: [
    ["a game with no end", adding(({ state }) => Object.assign(state, { count: 0 })), "300 steps"],
    [
      "a table that time-outs never move on",
      {
        ...dice,
        definition: {
          ...dice.definition,
          phases: {
            ...dice.definition.phases,
            stake: { ...dice.definition.phases.stake, timeout: () => null },
          },
        },
      },
      'is in "stake"',
    ],
  ],
  bots: [
    ["an illegal move", { game: counter(), bots: { bad: () => ({ name: "win" }) } }, "refused"],
    ["a bot that throws", { game: counter(), bots: { bad: fail } }, "Planted"],
  ],
  "read-only": [
    [
      "a `who` that writes",
      counter({ phase: { who: ({ state }) => state.added.push(0) && state.active } }),
      "phases.play.who may only read, but it changed state.added[0]",
    ],
    [
      "an invariant that writes",
      counter({ rules: { invariants: { sorted: ({ state }) => !!state.added.sort() } } }),
      "invariants.sorted",
    ],
    ["a filter that writes", counter({ declared: { state: Peeking } }), "A filter"],
    [
      "a move that changes the options",
      adding(({ rules }) => Object.assign(rules, { a: 1 })),
      "rules.a",
    ],
  ],
  deterministic: [
    ["Math.random", adding(() => Math.random()), /Math\.random.*checks\.test\.ts/],
    ["Date.now", adding(() => Date.now()), "Date.now"],
    ["new Date", adding(() => new Date()), "new Date()"],
    [
      "state kept outside the match, though each match resets it",
      counter({
        onAdd: ({ state }) => Object.assign(state.hidden, { moves: ++outside }),
        rules: {
          setup() {
            outside = 0;
          },
        },
      }),
      "state.hidden.moves",
    ],
  ],
  snapshot: [
    [
      "a key that JSON drops",
      adding(({ state }) => {
        state.count += Object.keys(state.hidden).length;
        state.hidden.gone = undefined;
      }),
      "state.count",
    ],
  ],
  client: [["a codec that loses", counter({ declared: { state: Rounded } }), "state.share is 0.5"]],
  offers: [
    ["the top of a range", offering(int(1, 9999), (_, by) => by === 9999 && fail()), "9999"],
    ["a value that cannot be sent", offering(one([1, 2, 3, Number.NaN])), "refused"],
    [
      "the longest list",
      counter({
        phase: {
          offers: () => ({ add: { items: some(Array(200).keys()) } }),
          moves: { add: ({ end }, { items }) => (items.length === 200 ? fail() : end()) },
        },
      }),
      "Planted",
    ],
  ],
  refusals: [
    ["a command that throws on junk", guessing((_, data) => void data.length), "should be refused"],
    [
      "a refusal that leaves a mark",
      guessing(
        () => {
          outside++;
          return refuse("bad-args", "No.");
        },
        {
          alarm: {
            at: ({ state }) => state.count * 1000,
            ring: ({ state }) =>
              Object.assign(state, { count: state.count + 1, hidden: { outside } }),
          },
        },
      ),
      "After some refusals",
    ],
  ],
  invariants: [
    [
      "one that breaks",
      counter({ rules: { invariants: { small: ({ state }) => state.count < 9 } } }),
      '"small"',
    ],
  ],
  payments: [
    [
      "chips that move between rounds",
      {
        ...dice,
        definition: {
          ...dice.definition,
          onSit: ({ player }) => Object.assign(player, { chips: 4 }),
        },
      },
      "has 4 chips",
    ],
  ],
  imagine: [
    [
      "a state that forgets the view",
      counter({ rules: { imagine: ({ view }) => ({ ...view, count: 0 }) } }),
      "view.count",
    ],
  ],
};

describe.each(Object.entries(FAULTS))("the check `%s` catches", (check, faults) => {
  test.each(faults)("%s", async (_, game, message) => {
    expect((await failure(game, check, { maxSteps: 300 })).message).toMatch(message);
  });
});

describe("a fault in what carries a game is caught", () => {
  test("an input that JSON changes", async () => {
    const game = guessing(({ state }, data) => {
      state.count = Object.is(data, -0) ? 1 : 2;
    });
    const commands = () => ({ name: "guess", data: -0 });
    expect((await failure(game, "replay", { commands })).path).toBe("state.count");
  });

  test("a patch that is lost", async () => {
    vi.spyOn(Mirror.prototype, "changes").mockReturnValue(new Uint8Array());
    expect((await failure(counter(), "client")).message).toMatch("in the client of a spectator");
  });

  test("a move that is accepted though it was not offered", async () => {
    const { apply } = Match.prototype;
    vi.spyOn(Match.prototype, "apply").mockImplementation(function (input, moment) {
      const lenient = input.args?.amount === 4 ? { ...input, args: { amount: 3 } } : input;
      return apply.call(this, lenient, moment);
    });
    expect((await failure(counter(), "refusals")).message).toMatch("not offered, but accepted");
  });
});

test("a failure's inputs are shrunk to those that it needs", async () => {
  const game = adding(({ state }) => {
    state.count = 0;
    if (state.added.filter((added) => added === 3).length === 6) fail();
  });
  const whole = await checkGame(game, { seed: 1 });
  const { inputs } = whole.failures[0];
  expect(inputs.length).toBeLessThan(whole.steps);
  expect(inputs.filter(({ args }) => args?.amount === 3)).toHaveLength(6);
});

test("every variant is played at every seat count, in every way", async () => {
  const seen = new Set();
  const game = counter({
    declared: { seats: { min: 1, max: 3 }, rules: z.object({ long: z.boolean().default(false) }) },
    onAdd: ({ players, rules }) => seen.add(`${players.length} ${rules.long}`),
  });
  await assertGame(game, { ...quick, variants: [{}, { rules: { long: true } }] });
  expect([...seen].sort().join()).toBe("1 false,1 true,2 false,2 true,3 false,3 true");
});

test("a puzzle that random play cannot solve is finished by its bot", async () => {
  const game = offering(int(1, 60_000), ({ state }, amount) => {
    Object.assign(state, { count: amount === 777 ? 12 : 0, added: [] });
  });
  const solver = () => ({ name: "add", args: { amount: 777 } });
  await assertGame({ game, bots: { solver } }, { seed: 1, maxSteps: 300 });
  await failure(game, "ends", { seed: 1, maxSteps: 300 });
});

test("a real-time game with no source of commands runs on its alarm, and says so", async () => {
  const { notes, steps } = await assertGame(
    guessing(() => undefined),
    { seed: 1 },
  );
  expect(steps).toBeGreaterThan(100);
  expect(notes).toEqual([expect.stringContaining("Commands were not played")]);
});

test.each([{ seed: 0 }, { seed: 1.5 }, { effort: Number.NaN }, { variants: [] }])(
  "the option %j is refused by name",
  async (options) => {
    await expect(checkGame(counter(), options)).rejects.toThrow(Object.keys(options)[0]);
  },
);
