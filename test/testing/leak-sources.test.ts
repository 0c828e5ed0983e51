import { ArraySchema, filter, int, one, type, z } from "facedown";
import { gameRoom } from "facedown/server";
import { assertGame, checkGame, reportText } from "facedown/testing";
import { describe, expect, test } from "vitest";
import { Counter, counter } from "./counter.ts";

const quick = { effort: 0.1 };
const failureOf = async (game, options = quick) => {
  const { failures } = await checkGame(game, options);
  expect(failures.map(({ check }) => check)).toEqual(["leaks"]);
  return failures[0];
};

/** A die is rolled in secret, and told to seat 0 when the count passes 8. */
const rolled = ({ onAdd = () => {}, rules = {}, declared = {} } = {}) =>
  counter({
    declared,
    onAdd(context) {
      if (context.state.count > 8) context.reveal(context.state.hidden.die, 0);
      onAdd(context);
    },
    rules: {
      setup({ state, chance }) {
        state.hidden.die = chance.die(3);
      },
      ...rules,
    },
  });

describe("code outside the rules", () => {
  let live: Counter;
  const onAdd = ({ state }) => {
    live = state;
  };
  const adding = (amount) => ({ name: "add", args: { amount } });

  test("a bot that reads the true state fails", async () => {
    const bots = { peeking: () => adding(live?.hidden.die ?? 1) };
    const { path } = await failureOf({ game: rolled({ onAdd }), bots });
    expect(path).toBe("bots.peeking.args.amount");
  });

  test("a bot that varies by itself is not blamed, and is reported as not tested", async () => {
    let calls = 0;
    const bots = { varying: () => adding((calls++ % 3) + 1) };
    const { notes } = await assertGame({ game: rolled(), bots }, quick);
    expect(notes).toEqual([expect.stringMatching(/^Not tested: bots.varying/)]);
  });

  test("an `imagine` that reads the true state fails", async () => {
    const imagine = ({ view }) => ({ ...view, hidden: { ...live?.hidden } });
    expect((await failureOf(rolled({ onAdd, rules: { imagine } }))).path).toBe(
      "imagine.hidden.die",
    );
  });

  test("a room's `present` that shows a secret fails", async () => {
    class Room extends gameRoom(rolled()) {
      present(view) {
        view.count = this.match.state.hidden.die;
      }
    }
    expect((await failureOf(Room)).path).toBe("present.count");
  });

  test("a room's hooks that need a server, and slower bots, are reported as not tested", async () => {
    const bots = { easy: () => adding(1), hard: () => adding(3) };
    class Room extends gameRoom(rolled(), { bots }) {
      onJoin(client) {
        return super.onJoin(client);
      }
    }
    expect((await assertGame(Room, quick)).notes).toEqual([
      "Not tested: any message that the room sends from onJoin.",
      expect.stringMatching(/^Not tested: what the bots \["hard"\] know/),
    ]);
  });
});

test("a leak under an option that is off by default is found", async () => {
  const game = rolled({
    declared: { rules: z.object({ hints: z.boolean().default(false) }) },
    onAdd: ({ state, rules }) => rules.hints && state.added.push(state.hidden.die),
  });
  expect((await failureOf(game)).terms.rules).toEqual({ hints: true });
});

test("a strict check looks through unchecked matches for a rare branch", async () => {
  const game = rolled({
    declared: { events: { jackpot: {} } },
    onAdd: ({ state, emit }) => state.added.join() === "1,2,1,1" && emit("jackpot", state.hidden),
  });
  await assertGame(game, { effort: 0.3 });
  const { path, command, seed } = await failureOf(game, { effort: 0.3, strict: true });
  expect(path).toBe("events[0].die");
  expect(command).toBe(`facedown check counter --strict --seed ${seed}`);
});

describe("a game that reveals things, and has no secret", () => {
  class Open extends Counter {
    @type("uint8") answer = 2;
  }
  const open = counter({
    declared: { state: Open },
    onAdd: ({ state, reveal }, amount) => reveal(amount === state.answer),
  });

  test("fails, and names the field to declare", async () => {
    expect((await failureOf(open)).message).toMatch('declare fixedSecrets: ["answer"]');
  });

  test("fails for the leak once the field is declared", async () => {
    const { message } = await failureOf(open, { ...quick, fixedSecrets: ["answer"] });
    expect(message).toMatch("view.answer is 2, but 1 if answer becomes 1");
  });

  test("passes with `noSecrets`", async () => {
    const { notes } = await assertGame(open, { ...quick, noSecrets: true });
    expect(notes).toEqual([expect.stringContaining("No secrets")]);
  });

  test("cannot declare a field that it does not have", async () => {
    await expect(checkGame(open, { fixedSecrets: ["anwser"] })).rejects.toThrow('no "anwser"');
  });
});

describe("a move that is hidden except on the sixth turn", () => {
  class Marked extends Counter {
    @filter(() => false) @type(["uint8"]) marks = new ArraySchema();
  }
  const marking = (show) =>
    counter({
      declared: { state: Marked },
      phase: {
        offers: () => ({ add: { mark: int(1, 9), face: one(["up", "down"]) } }),
        moves: {
          add({ state, reveal, end, endTurn }, { mark, face }) {
            state.added.push(face.length);
            if (state.marks.push(mark) === 6) state.count = show(mark, reveal);
            if (state.marks.length === 8) end();
            else endTurn();
          },
        },
      },
    });

  test("fails if the rules do not reveal it then, with both matches' moves", async () => {
    const report = await checkGame(
      marking((mark) => mark),
      { effort: 0.5 },
    );
    expect(report.failures).toMatchObject([
      { path: "view.count", command: "facedown check counter" },
    ]);
    expect(reportText(report)).toMatch(/8\. seat 1: add \{"mark":\d.*\n +in the twin: seat 1: add/);
  });

  test("passes if they do, although its other argument is public", async () => {
    const { pairs } = await assertGame(
      marking((mark, reveal) => reveal(mark)),
      { effort: 0.5 },
    );
    expect(pairs.useful).toBeGreaterThan(0);
  });
});

test("a report says what was tested of each hidden field, and what each reveal tells", async () => {
  class Noted extends Counter {
    unused = 0;
  }
  const report = await assertGame(rolled({ declared: { state: Noted } }), quick);
  expect(report.hidden).toEqual({ "Noted.hidden": [4, 4, 4], "Noted.unused": [0, 0, 0] });
  expect(reportText(report)).toContain("Noted.unused: NOT TESTED");
  expect(reportText(report)).toMatch(/leak-sources\.test\.ts:\d+:\d+ tells one seat: \d/);
});

test("a pick that is shown with the last pick of its move is public", async () => {
  const twoPicks = (joined) =>
    counter({
      phase: {
        moves: {
          add({ state, keepClock, end, endTurn }, { amount }) {
            const { first } = state.hidden;
            state.hidden = first ? {} : { first: amount };
            if (!first) return joined && keepClock();
            state.count += first;
            return state.count < 6 ? endTurn() : end();
          },
        },
      },
    });
  await assertGame(twoPicks(true), quick);
  expect((await failureOf(twoPicks(false))).path).toBe("view.count");
});
