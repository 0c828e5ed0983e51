import { describe, expect, test } from "vitest";
import { offering, pass, sitDown, tiny, typesOf } from "./tiny.ts";

const DAY = 86_400;
const phases = { play: offering({ pass }) };
const range = { seats: { min: 2, max: 3 } };
const game = tiny({ phases, undo: ["pass"] }, range);
const staked = tiny({ phases, stake: () => 5 }, range);
const cash = tiny(
  {
    buyIn: () => ({ min: 10, max: 50, default: 10 }),
    phases: {
      play: offering(
        {
          pass,
          fold({ player, players, endPhase }) {
            player.chips -= 2;
            players.find((other) => other !== player).chips += 2;
            endPhase();
          },
        },
        {
          timeout: () => ({ name: "fold" }),
          pause: 5000,
          exit: (it) => it.endRound(),
          next: "play",
        },
      ),
    },
  },
  { ...range, joining: "between-rounds" },
);

const gains = ({ steps, match }) =>
  match.state.seats.map(({ seat }) =>
    steps
      .flatMap(({ payments }) => payments)
      .filter((paid) => paid.seat === seat && paid.kind === "result")
      .reduce((sum, { amount }) => sum + amount, 0),
  );

/** Lets everything that is due happen, with some seats connected. Bots pass. */
function runOut(table, connected = 0) {
  const { match } = table;
  for (let left = 50; !match.state.over && left > 0; left--) {
    const bot = match.waiting.find((seat) => match.isPlayedByBot(seat));
    if (bot === undefined) table.apply(match.due[0].input, { time: match.due[0].time, connected });
    else table.apply({ type: "move", seat: bot, name: "pass", args: {}, bot: true });
  }
  return match.result;
}

describe("nobody's time is spent by somebody else", () => {
  const clock = { turnSeconds: 10, bankSeconds: 100 };

  test("a take-back costs the other seat nothing", () => {
    const { match, move, act } = sitDown(game, clock);
    move(0, "pass", {}, 1000);
    act(0, "undo", {}, 61_000);
    move(0, "pass", {}, 62_000);
    expect(match.turn(1).deadline).toBe(62_000 + 110_000);
  });

  test("nor does an action that starts the phase again, but one's own does", () => {
    const actions = { again: { offer: () => true, run: ({ goto }) => goto("play") } };
    const { match, act } = sitDown(tiny({ phases, actions }), clock);
    act(1, "again", {}, 50_000);
    expect(match.turn(0).deadline).toBe(50_000 + 110_000);
    act(0, "again", {}, 100_000);
    expect(match.turn(0).deadline).toBe(100_000 + 70_000);
  });
});

test.each([game, staked, cash])(
  "no match is abandoned before a deadline that it announced",
  (rules) => {
    const { match, wait } = sitDown(rules, { turnSeconds: 7 * DAY, idleSeconds: 3600, seats: 2 });
    expect(match.due[0]).toMatchObject({ time: 7 * DAY * 1000, input: { type: "timeout" } });
    wait("timeout");
    expect(match.due[0].input.type).not.toBe("abandon");
  },
);

describe("where there are stakes", () => {
  test("nobody plays for someone who has gone, and they forfeit after a wait", () => {
    const table = sitDown(staked, { turnSeconds: 30 });
    expect(typesOf(table.wait("timeout", 0b10))).toEqual(["timedOut", "warned"]);
    expect([table.match.isPlayedByBot(0), table.match.turn(0).deadline]).toEqual([false, 90_000]);
    table.wait("timeout", 0b10);
    expect([table.match.result, gains(table)]).toEqual([
      { winners: [1], reason: "forfeited" },
      [-5, 5],
    ]);
  });

  test("someone who is back in time plays on, and that wait is theirs only once", () => {
    const { match, move, wait } = sitDown(staked, { turnSeconds: 30 });
    wait("timeout", 0b10);
    move(0, "pass", {}, 80_000);
    move(1, "pass", {}, 80_000);
    wait("timeout", 0b10);
    expect(match.turn(0).deadline).toBe(110_000 + 10_000);
  });

  test("someone who is there may miss one turn", () => {
    const { match, wait } = sitDown(staked, { turnSeconds: 30 });
    expect([typesOf(wait("timeout", 0b11)), match.waiting]).toEqual([["timedOut"], [1]]);
  });

  test.each([
    ["no clock", { idleSeconds: 5 }, 0],
    ["a clock", { turnSeconds: 30 }, 0],
    ["a clock, connected", { turnSeconds: 30 }, 1],
    ["a clock longer than the idle time", { turnSeconds: 30, idleSeconds: 1 }, 1],
    ["a slow clock", { turnSeconds: DAY, idleSeconds: 1 }, 0],
  ])("stalling against a bot with %s loses the stake", (_, clock, connected) => {
    const table = sitDown(staked, { people: 1, bots: 1, ...clock });
    expect([runOut(table, connected).winners, gains(table)]).toEqual([[1], [-5, 5]]);
  });

  test("an action now and then does not put a forfeit off", () => {
    const actions = { wave: { offer: () => true, run() {} } };
    const { match, act } = sitDown(tiny({ phases, actions, stake: () => 5 }), { idleSeconds: 60 });
    act(0, "wave", {}, 59_000);
    expect(match.due).toEqual([{ time: 60_000, input: { type: "abandon", winners: [1] } }]);
  });

  test("a rating counts as a stake", () => {
    expect(runOut(sitDown(game, { turnSeconds: 30, rated: true }), 0b10)).toMatchObject({
      winners: [1],
    });
  });

  test("a log that names no winners of an abandonment keeps its refund against a bot", () => {
    const table = sitDown(staked, { people: 1, bots: 1 });
    table.wait("bots");
    table.apply({ type: "abandon" });
    expect(gains(table)).toEqual([0, 0]);
  });
});

describe("at a cash table with no clock", () => {
  test.each([{}, { people: 1, bots: 1 }])("stalling plays the round out, with %j", (seating) => {
    const table = sitDown(cash, { seats: 2, idleSeconds: 1, ...seating });
    runOut(table);
    expect(gains(table)).toEqual([-2, 2]);
  });

  test("the clock is called after five minutes, and sooner for someone who is leaving", () => {
    const { match, act, wait } = sitDown(cash, { seats: 2 });
    expect([match.turn(0).deadline, match.due[0].time]).toEqual([null, 300_000]);
    act(1, "leave", {}, 10_000);
    expect([typesOf(wait("timeout")), match.turn(0).deadline]).toEqual([["warned"], 55_000]);
  });
});

describe("in a slow match", () => {
  const slow = { turnSeconds: DAY };

  test("a time-out costs that move, the second brings a warning, and the third the seat", () => {
    const { match, move, wait } = sitDown(game, slow);
    const missed = [1, 2, 3].map(() => {
      const types = typesOf(wait("timeout", 0));
      if (!match.state.over) move(1, "pass", {}, match.time);
      return types;
    });
    expect(missed).toEqual([
      ["timedOut"],
      ["timedOut", "warned"],
      ["timedOut", "forfeited", "gameOver"],
    ]);
  });

  test("a move starts the count again", () => {
    const { match, move, wait, statuses } = sitDown(game, slow);
    for (const misses of [true, true, false, true, true]) {
      if (misses) wait("timeout", 0);
      else move(0, "pass", {}, match.time);
      move(1, "pass", {}, match.time);
    }
    expect([match.state.over, statuses()]).toEqual([false, ["playing", "playing"]]);
  });

  test("only its maker can cancel a table, and everyone is refunded", () => {
    const { actions, act, match } = sitDown(staked, { ...slow, seats: 3 });
    expect([actions(0).includes("cancel"), actions(1).includes("cancel")]).toEqual([true, false]);
    expect(act(0, "cancel").payments).toMatchObject([{ kind: "refund" }, { kind: "refund" }]);
    expect(match.result).toEqual({ winners: [], reason: "cancelled" });
  });
});

describe("a pause", () => {
  function paused() {
    const table = sitDown(game, { turnSeconds: 60 });
    table.act(0, "pause", {}, 10_000);
    expect(table.match.turn(0).deadline).toBe(60_000);
    expect(typesOf(table.act(1, "pause", {}, 20_000))).toContain("clocksStopped");
    return table;
  }

  test("needs everyone to begin and to end, and leaves the clocks as they were", () => {
    const { match, act } = paused();
    act(1, "resume", {}, 500_000);
    expect(match.turn(0).deadline).toBeNull();
    act(0, "resume", {}, 600_000);
    expect([match.turn(0).deadline, match.due[0].time]).toEqual([640_000, 640_000]);
  });

  test("ends by itself", () => {
    const { match, wait } = paused();
    wait("unpause");
    expect(match.turn(0).deadline).toBe(1_820_000 + 40_000);
  });

  test("is turned down by playing on, and is not offered with no clock", () => {
    const { act, move, actions } = sitDown(game, { turnSeconds: 60 });
    act(1, "pause");
    move(0, "pass");
    expect(actions(1)).toContain("pause");
    expect(sitDown(game).actions(0)).not.toContain("pause");
  });
});

test("a long bank and a short idle time earn no refund once the bank is spent", () => {
  const table = sitDown(staked, {
    people: 1,
    bots: 1,
    turnSeconds: 10,
    bankSeconds: 3700,
    idleSeconds: 1,
  });
  table.wait("bots");
  table.wait("timeout", 1);
  expect(table.match.due[0].time).toBeGreaterThan(table.match.time + 60_000);
});

test("a vote on a pause locks no take-back", () => {
  const { move, act, actions } = sitDown(game, { turnSeconds: 60 });
  move(0, "pass");
  for (const vote of ["pause", "resume"]) act(1, vote);
  expect(actions(0)).toContain("undo");
});

test("a pause ends when the last who wanted it resigns", () => {
  const { act, match } = sitDown(game, { turnSeconds: 60, seats: 3, people: 3 });
  for (const seat of [0, 1, 2]) act(seat, "pause");
  for (const seat of [0, 1]) act(seat, "resume");
  act(2, "resign");
  expect(match.turn(0).deadline).toBe(60_000);
});

test("the clocks do not wait for a lone user who has left, or is removed meanwhile", () => {
  const [left, removed] = [1, 2].map(() =>
    sitDown(cash, { seats: 2, people: 1, bots: 1, turnSeconds: 30 }),
  );
  for (const table of [left, removed]) table.wait("bots");
  left.act(0, "leave");
  expect(() => left.apply({ type: "wait" })).toThrow("not due");
  removed.apply({ type: "wait" });
  expect(typesOf(removed.apply({ type: "kick", seat: 0 }))).toContain("clocksStarted");
});

test("a cash table cannot be rated", () => {
  expect(() => sitDown(cash, { rated: true })).toThrow("rated:");
});

test("nobody can pause a table again and again while another waits to be paid", () => {
  const { act, move, wait, match } = sitDown(cash, { seats: 3, turnSeconds: 30, bots: 1 });
  wait("bots");
  act(1, "leave");
  act(0, "pause");
  expect(match.turn(0).deadline).toBe(30_000);
  move(0, "fold");
  expect(typesOf(wait("resume"))).toEqual(expect.arrayContaining(["left", "clocksStopped"]));
});

describe("a take-back", () => {
  test("does not cost a lone user the turn that the clocks waited for", () => {
    const phases = { play: offering({ step: ({ keepClock }) => keepClock() }) };
    const terms = { people: 1, bots: 1, turnSeconds: 30 };
    const { match, move, wait, apply } = sitDown(tiny({ phases, undo: ["step"] }), terms);
    wait("bots");
    move(0, "step", {}, 1000);
    apply({ type: "wait" }, { time: 30_000 });
    apply({ type: "unpause", back: true }, { time: 500_000 });
    move(0, "undo", {}, 501_000);
    expect(match.turn(0).deadline).toBe(530_000);
  });

  test("in a whole turn takes the overtime from the bank only once", () => {
    const ask = ({ goto }) => goto("reply");
    const reply = offering({ pass }, { who: () => 1 });
    const rules = {
      wholeTurn: true,
      undo: ["ask"],
      phases: { play: offering({ ask, pass }), reply },
    };
    const { match, move, act } = sitDown(tiny(rules), { turnSeconds: 10, bankSeconds: 100 });
    move(0, "ask", {}, 30_000);
    act(0, "undo", {}, 30_000);
    move(0, "pass", {}, 30_000);
    expect(match.position.holders[0].bank).toBe(80_000);
  });
});

describe("where all choose at once for stakes", () => {
  const phases = { play: { offers: () => ({ pass: true }), sealed() {}, next: "play" } };
  const together = tiny({ phases, stake: () => 5 }, range);

  test.each([30, DAY])("none who has gone beats another, with %i seconds a turn", (turnSeconds) => {
    const table = sitDown(together, { turnSeconds });
    expect([runOut(table), gains(table)]).toEqual([{ winners: [], reason: "abandoned" }, [0, 0]]);
  });

  test("someone who has chosen beats two who have gone", () => {
    const table = sitDown(together, { turnSeconds: 30, seats: 3, people: 3 });
    table.move(2, "pass");
    expect([runOut(table).winners, gains(table)]).toEqual([[2], [-5, -5, 10]]);
  });
});
