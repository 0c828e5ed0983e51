import { describe, expect, test } from "vitest";
import { offering, pass, sitDown, tiny, typesOf } from "./tiny.ts";

function pick({ state, keepClock, endTurn }) {
  keepClock();
  if (++state.total % 3 === 0) endTurn();
}
const win = ({ seat, end }) => end({ winners: [seat] });
const draw = ({ end }) => end();
const gameWith = (name, rest = {}) =>
  tiny(
    {
      phases: {
        play: offering({ pass, pick, win, draw }, { timeout: () => ({ name, args: {} }) }),
      },
      ...rest,
    },
    { seats: { min: 2, max: 3 } },
  );
const game = gameWith("pass");
const timed = { turnSeconds: 10 };

describe("clocks", () => {
  test("with no clock there is no deadline", () => {
    expect(sitDown(game).match.turn(0).deadline).toBeNull();
  });

  test("time over a turn's own comes out of the bank, for good", () => {
    const { match, move } = sitDown(game, { ...timed, bankSeconds: 5 });
    expect(match.turn(0).deadline).toBe(15_000);
    move(0, "pass", {}, 12_000);
    expect(match.turn(1).deadline).toBe(27_000);
    move(1, "pass", {}, 13_000);
    expect(match.turn(0).deadline).toBe(26_000);
  });

  test("the picks of a long move share one deadline, and time out as one miss", () => {
    const { match, move, wait, statuses } = sitDown(gameWith("pick"), timed);
    move(0, "pick", {}, 9000);
    expect(match.turn(0).deadline).toBe(10_000);
    expect([wait("timeout"), wait("timeout")].flatMap(typesOf)).toEqual(["timedOut"]);
    expect([match.turn(1).deadline, statuses()[0]]).toEqual([20_000, "playing"]);
  });

  test("time never runs backwards", () => {
    const { match, move } = sitDown(game, timed);
    move(0, "pass", {}, 5000);
    move(1, "pass", {}, 1000);
    expect(match.turn(0).deadline).toBe(15_000);
  });

  test("a time-out with no default makes a random move, and an illegal default throws", () => {
    const { match, wait } = sitDown(tiny({ phases: { play: offering({ pass }) } }), timed);
    wait("timeout");
    expect(match.waiting).toEqual([1]);
    expect(() => sitDown(gameWith("hop"), timed).wait("timeout")).toThrow(/time-out is not legal/);
  });
});

describe("stand-ins", () => {
  test("one takes over after two misses running, and not after two apart", () => {
    const { match, move, wait } = sitDown(game, timed);
    const round = (first) => [first(), move(1, "pass")];
    round(() => wait("timeout"));
    round(() => move(0, "pass"));
    round(() => wait("timeout"));
    expect(match.isPlayedByBot(0)).toBe(false);
    round(() => wait("timeout"));
    expect([match.isPlayedByBot(0), match.turn(0).deadline]).toEqual([true, null]);
  });

  test.each([
    ["a move", (table) => table.move(0, "pick", {}, 50_000)],
    ["sitting in", (table) => table.act(0, "sitIn", {}, 50_000)],
  ])("one takes over at once from someone who has gone, until %s", (_, comeBack) => {
    const table = sitDown(game, timed);
    expect(typesOf(table.wait("timeout", 0b10))).toEqual(["timedOut", "away"]);
    table.move(1, "pass");
    table.apply({ type: "move", seat: 0, bot: true, name: "pick", args: {} });
    expect(table.statuses()).toEqual(["away", "playing"]);
    expect(typesOf(comeBack(table))).toEqual(["back"]);
    expect(table.match.turn(0).deadline).toBe(60_000);
  });
});

describe("endings and stakes", () => {
  const staked = gameWith("pass", { stake: () => 5 });
  const three = { seats: 3, people: 3 };
  /** What each seat has from the bank at the end, less what it brought. */
  function gains({ steps, match }) {
    const net = match.state.seats.map(() => 0);
    for (const { kind, seat, amount } of steps.flatMap(({ payments }) => payments)) {
      if (kind !== "result") net[seat] -= amount;
    }
    return net;
  }

  test.each([
    ["a win", ({ move }) => move(0, "win"), [0], "finished", [10, -5, -5]],
    ["a draw", ({ move }) => move(0, "draw"), [], "finished", [0, 0, 0]],
    [
      "two resign",
      ({ act }) => [act(0, "resign"), act(2, "resign")],
      [1],
      "resigned",
      [-5, 10, -5],
    ],
    [
      "a draw after one resigns",
      ({ act, move }) => [act(2, "resign"), move(0, "draw")],
      [],
      "finished",
      [3, 2, -5],
    ],
    [
      "a win by the stand-in of one who resigned",
      ({ act, apply }) => [
        act(0, "resign"),
        apply({ type: "move", seat: 0, bot: true, name: "win", args: {} }),
      ],
      [],
      "finished",
      [-5, 3, 2],
    ],
    ["one never moves", ({ wait }) => wait("abandon"), [1, 2], "abandoned", [-5, 3, 2]],
    [
      "one never moves, after another resigns",
      ({ act, wait }) => [act(2, "resign"), wait("abandon")],
      [1],
      "abandoned",
      [-5, 10, -5],
    ],
  ])("%s", (_, play, winners, ending, net) => {
    const table = sitDown(staked, three);
    play(table);
    expect(table.match.state).toMatchObject({ over: true, winners, ending });
    expect(gains(table)).toEqual(net);
    expect([table.match.waiting, table.match.due, table.actions(1)]).toEqual([[], [], []]);
  });

  test("a match that is abandoned before it starts gives the stakes back", () => {
    const table = sitDown(staked, { seats: 3, people: 2 });
    table.wait("abandon");
    expect([table.match.state.winners, gains(table)]).toEqual([[], [0, 0, 0]]);
  });

  test("whoever resigned can do nothing more", () => {
    const { act, move, actions } = sitDown(staked, three);
    act(0, "resign");
    expect(actions(0)).toEqual([]);
    expect(() => move(0, "pass")).toThrow("not-your-turn");
  });

  test("leaving before the start refunds the stake", () => {
    const { payments } = sitDown(staked, { people: 1 }).act(0, "leave");
    expect(payments).toEqual([{ kind: "refund", seat: 0, user: "ann", amount: -5 }]);
  });

  test("only people's moves and deadlines put off abandonment", () => {
    const { match, move, wait, apply } = sitDown(game, { ...timed, idleSeconds: 15 });
    move(0, "pass", {}, 1000);
    for (let turn = 0; turn < 2; turn++) wait("timeout", 0);
    apply({ type: "move", seat: 1, name: "pass", args: {}, bot: true }, { time: 30_000 });
    expect(match.due).toEqual([{ time: 36_000, input: { type: "abandon", winners: [] } }]);
  });
});

test("a game's own event takes the place of ours of the same name", () => {
  const warn = ({ emit }) => emit("warned", { level: 2 });
  const own = tiny(
    { stake: () => 10, phases: { play: offering({ warn }) } },
    { events: { warned: {} } },
  );
  const { move, wait } = sitDown(own, timed);
  expect(move(0, "warn").events).toEqual([{ event: { type: "warned", level: 2 } }]);
  expect(typesOf(wait("timeout", 0))).toEqual(["timedOut"]);
  expect(typesOf(wait("timeout", 0))).toContain("forfeited");
});
