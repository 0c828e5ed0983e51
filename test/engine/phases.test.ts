import { Match, one, only, playMatch, refuse } from "facedown";
import { describe, expect, test } from "vitest";
import { offering, pass, sitDown, tiny, typesOf } from "./tiny.ts";

const note = (text) => (context) => void context.state.notes.push(text);
const inPlay = (moves, rest, options) =>
  sitDown(tiny({ phases: { play: offering(moves) }, ...rest }), options);

describe("phases", () => {
  const game = tiny({
    setup: note("setup"),
    phases: {
      deal: { enter: note("deal"), next: "play" },
      play: offering(
        { pass, stop: ({ endPhase }) => endPhase(), skip: ({ goto }) => goto("score") },
        { pause: 1000, exit: note("exit"), next: () => "score" },
      ),
      score: { enter: ({ endRound }) => endRound({ winners: [1], scores: [0, 3] }), next: "deal" },
    },
  });

  test("wait for a full table, then run until someone has a decision", () => {
    const { match, sit } = sitDown(game, { people: 1 });
    expect(match.state).toMatchObject({ phase: "waiting", round: 0, step: 1 });
    expect(sit("bob").phases).toEqual(["deal", "play"]);
    expect(match.state).toMatchObject({ round: 1, notes: ["setup", "deal"] });
    expect(match.waiting).toEqual([0]);
  });

  test.each([
    [1, 1050],
    [0.5, 550],
    [0, 50],
  ])("at pace %d a pause is a step of its own, due at %d", (pace, time) => {
    const { match, move, wait } = sitDown(game, { pace });
    expect(match.apply({ type: "resume" }).code).toBe("stale-turn");
    move(0, "stop", {}, 50);
    expect([match.state.phase, match.waiting, match.due[0].time]).toEqual(["play", [], time]);
    expect(wait("resume").roundOver).toEqual({ winners: [1], scores: [0, 3] });
    expect(match.state).toMatchObject({ round: 2, notes: ["setup", "deal", "exit", "deal"] });
  });

  test("a jump goes past the pause and the exit", () => {
    const { match, move } = sitDown(game);
    expect(move(0, "skip").phases).toEqual(["score", "deal", "play"]);
    expect(match.state.notes).not.toContain("exit");
  });

  test.each([
    [{ a: { next: "b" }, b: { next: "a" } }, /The phases (a, b|b, a) go round/],
    [{ a: {} }, /The phase "a" has no "next", but it is over/],
    [{ a: { next: "z" } }, /There is no phase "z"/],
    [{ a: { offers: () => ({ hop: true }), moves: {} } }, /"hop" is offered in "a" but not/],
  ])("a machine that cannot settle says why: %#", (phases, message) => {
    expect(() => sitDown(tiny({ phases }))).toThrow(message);
  });

  test("a fork, an arrangement and a stored position each go on by themselves", () => {
    const { match } = sitDown(game);
    const stored = new Match(game, match.origin, JSON.parse(JSON.stringify(match.position)));
    const [fork, arranged] = [match.fork(), match.fork()];
    for (const each of [fork, stored]) each.move(0, { name: "pass", args: {} });
    arranged.arrange((state) => Object.assign(state, { active: 1 }));
    expect([match, fork, arranged].map(({ waiting }) => waiting)).toEqual([[0], [1], [1]]);
    expect(stored.position).toEqual(fork.position);
  });

  test("bots play a seed the same way twice, and stop after some rounds", async () => {
    const play = async (seed) => (await playMatch({ game, seed, rounds: 9 })).position;
    expect(await play(1)).toEqual(await play(1));
    expect(await play(1)).not.toEqual(await play(2));
    await expect(playMatch({ game, maxSteps: 20 })).rejects.toThrow("past 20 steps");
  });
});

describe("rules that go wrong change nothing", () => {
  const set = (fields) => (context) => Object.assign(context.state, fields);
  test.each([
    ["a throw", () => JSON.parse("{"), /JSON/],
    [
      "a number out of range",
      set({ total: 256 }),
      'state.total is 256, which does not fit "uint8"',
    ],
    ["a Set", set({ notes: [{ seen: new Set() }] }), "state.notes[0].seen is an instance of Set"],
    ["an unknown event", ({ emit }) => emit("sang", {}), 'No event "sang" is declared'],
    ["a field named type", ({ emit }) => emit("said", { type: 1 }), 'cannot have a field "type"'],
    ["a deep only()", ({ emit }) => emit("said", { a: [only(0, 1)] }), "event said.a[0] is an"],
    ["a winner with no seat", ({ end }) => end({ winners: [5] }), "Nobody holds seat 5"],
    ["two ends", ({ end }) => [end(), end()], "end() was called twice"],
    ["two ends of a round", ({ endRound }) => [endRound(), endRound()], "twice in one round"],
    ["sitting out of a fixed seat", ({ sitOut }) => sitOut(0), "seats are fixed"],
  ])("%s", (_, fault, message) => {
    const { match, move } = inPlay({
      go(context) {
        context.state.notes.push(context.chance.die());
        fault(context);
      },
    });
    const before = structuredClone(match.position);
    expect(() => move(0, "go")).toThrow(message);
    expect(match.position).toEqual(before);
  });
});

describe("sealed choices", () => {
  const game = tiny(
    {
      phases: {
        pick: {
          offers: () => ({ pick: { n: one([1, 2, 3]) } }),
          sealed({ state }, choices) {
            state.notes.push(choices.map(({ seat, args }) => `${seat}:${args.n}`).join());
          },
          next: "pick",
        },
      },
    },
    { seats: 3 },
  );

  test("are held from the rules and from other seats until all are in", () => {
    const { match, move } = sitDown(game, { people: 3 });
    const [turn, sight] = [match.turn(0), match.sight(0)];
    expect(move(2, "pick", { n: 3 }, 500).events).toEqual([]);
    expect(match.turn(0)).toEqual(turn);
    expect(match.sight(0)).toEqual({ ...sight, view: { ...sight.view, step: 4 } });
    expect([match.chosen(2), match.chosen(0)]).toEqual([{ name: "pick", args: { n: 3 } }, null]);
    expect(() => move(2, "pick", { n: 1 })).toThrow("not-your-turn");
    move(0, "pick", { n: 1 });
    expect([match.waiting, match.state.notes]).toEqual([[1], []]);
    move(1, "pick", { n: 2 });
    expect([match.state.notes, match.chosen(2)]).toEqual([["0:1,1:2,2:3"], null]);
  });

  test("no turn id is used twice, though the offers are the same", () => {
    const { match, move } = sitDown(game, { people: 3 });
    const ids = [0, 1, 2, 2, 1, 0, 1, 0, 2].map((seat) => {
      const { id } = match.turn(seat);
      move(seat, "pick", { n: 1 });
      return id;
    });
    expect(new Set(ids).size).toBe(9);
  });
});

describe("events", () => {
  function talk({ state, emit }) {
    emit("said", { notes: state.notes, card: only(0, 7), none: only([], 8) });
    emit("said", { aside: true }, [1]);
    state.notes.push("later");
  }

  test.each([
    [0, [{ notes: [], card: 7 }]],
    [1, [{ notes: [] }, { aside: true }]],
    [null, [{ notes: [] }]],
  ])("viewer %s gets its own, as they were when emitted", (viewer, fields) => {
    const { match, move } = inPlay({ talk });
    const events = fields.map((each) => ({ type: "said", ...each }));
    expect(match.events(move(0, "talk"), viewer)).toStrictEqual(events);
  });

  test.each([
    ["emit", ({ emit }) => emit("said", { card: 7 }, undefined)],
    ["emit", ({ emit }) => emit("said", { card: 7 }, null)],
    ["reveal", ({ reveal }) => reveal(7, undefined)],
    ["only", ({ emit }) => emit("said", { card: only(undefined, 7) })],
  ])("%s() throws if its audience is given but is no seat or list", (call, peek) => {
    expect(() => inPlay({ peek }).move(0, "peek")).toThrow(`${call}() was given`);
  });

  test("a seat's history is its events of this round", () => {
    const again = ({ endRound, goto }) => [endRound(), goto("play")];
    const { match, move } = inPlay({ talk, again }, { imagine: ({ view }) => view });
    const step = move(0, "talk");
    expect(match.sight(1).history).toEqual(match.events(step, 1));
    expect(typesOf(move(0, "again"))).toEqual(["roundOver"]);
    expect(match.sight(1).history).toEqual([]);
  });

  test("reveal() sends nothing, and keeps its fact only when traced", () => {
    const show = ({ reveal }) => reveal([7], 1);
    const traced = inPlay({ show }, {}, { traced: true }).move(0, "show");
    expect([traced.events, traced.reveals]).toEqual([[], [{ fact: [7], audience: 1 }]]);
    expect(inPlay({ show }).move(0, "show").reveals[0].fact).toBeUndefined();
  });
});

test("a real-time game runs on commands and an alarm, and a refusal undoes a command", () => {
  const add = ({ state }, amount) => {
    state.total += amount;
    return state.total > 5 ? refuse("bad-args", "Too much.") : undefined;
  };
  const alarm = { at: ({ state }) => (state.total ? 99.5 : null), ring: ({ end }) => end() };
  const rules = { phases: { play: {} }, commands: { add }, alarm };
  const invariants = { small: ({ state }) => state.total < 3 };
  const { match, wait } = sitDown(tiny({ ...rules, invariants }, { turnBased: false }));
  const send = (name, data) => match.apply({ type: "command", seat: 1, name, data }).code;
  expect(match.brokenInvariants()).toEqual([]);
  expect([send("add", 3), send("add", 3)]).toEqual([undefined, "bad-args"]);
  expect(send("toString")).toBe("unknown-move");
  expect([match.state.total, match.brokenInvariants()]).toEqual([3, ["small"]]);
  wait("alarm");
  expect([match.state.over, match.position.time]).toEqual([true, 100]);
});

test("an alarm that cannot tell its time costs the input that brought that about", () => {
  const add = ({ state }) => void state.total++;
  const alarm = { at: ({ state }) => (state.total ? state.missing.time : null), ring() {} };
  const { match } = sitDown(
    tiny({ phases: { play: {} }, commands: { add }, alarm }, { turnBased: false }),
  );
  expect(() => match.apply({ type: "command", seat: 0, name: "add" })).toThrow(TypeError);
  expect([match.state.total, match.due.map(({ input }) => input.type)]).toEqual([0, ["abandon"]]);
});
