import { ArraySchema, filter, one, refuse, type } from "facedown";
import { assertGame, checkGame, reportText } from "facedown/testing";
import { describe, expect, test } from "vitest";
import { shapeOf } from "../../src/state/shape.ts";
import { counter, guessing } from "./counter.ts";
import { game as dice } from "./dice-table.ts";
import { highCard } from "./high-card.ts";

const quick = { effort: 0.25 };
const guesses = { ...quick, commands: (_, chance) => ({ name: "guess", data: chance.int(4) }) };
const leakIn = async (game, options = quick) => {
  const { failures } = await checkGame(game, options);
  expect(failures.map(({ check }) => check)).toEqual(["leaks"]);
  return failures[0];
};

describe("a planted leak is caught, and its place is named", () => {
  test.each([
    ["missing filter", /^view\.seats\[\d\]\.hand\[\d\]$/],
    ["wrong filter", /^view\.seats\[\d\]\.hand\[\d\]$/],
    ["event", /^events\[\d\]\.card$/],
    ["offer", /^offers\[0\]\.name$/],
    ["total", /^view\.total$/],
    ["sealed choice", /^view\.total$/],
    ["id", /^view\.backs\[\d+\]$/],
    ["key order", /^the order of keys$/],
    ["pause", /^pause$/],
  ])("%s", async (leak, place) => {
    const { path, viewer } = await leakIn(highCard(leak), {});
    expect(path).toMatch(place);
    expect([0, 1, 2, null]).toContain(viewer);
  });

  test("a move made in turn that is meant to be secret", async () => {
    const game = highCard("early choice");
    expect((await leakIn(game, { ...quick, secretMoves: ["discard"] })).path).toBe("view.total");
  });

  test("a refusal that depends on a secret", async () => {
    const game = guessing(({ state }, data) =>
      data === state.hidden.number ? refuse("bad-args", "Not that one.") : undefined,
    );
    expect((await leakIn(game, guesses)).path).toBe("answer.guess");
  });

  test("a secret left behind for the next holder of a seat", async () => {
    class Table extends dice.spec.state {
      @filter((viewer) => viewer === 0) @type(["uint8"]) rolls = new ArraySchema();
    }
    const { phases } = dice.definition;
    const keepsRolls = (onLeave) => ({
      ...dice,
      spec: { ...dice.spec, state: Table, shape: shapeOf(Table) },
      definition: {
        ...dice.definition,
        onLeave,
        phases: {
          ...phases,
          stake: { ...phases.stake, enter: ({ state }) => state.rolls.push(state.seats[0].die) },
        },
      },
    });
    const options = { variants: [{ seats: 2 }] };
    const { viewer, path, seed } = await leakIn(keepsRolls(undefined), options);
    expect([viewer, path]).toEqual([0, expect.stringMatching(/^view\.rolls/)]);
    const clears = ({ state, seat }) => seat === 0 && state.rolls.splice(0);
    await assertGame(keepsRolls(clears), { ...options, seed });
  });
});

test("a leak comes with its seed, its shortest inputs and a command that repeats it", async () => {
  const report = await checkGame(highCard("total"));
  const [failure] = report.failures;
  expect(failure.inputs.map(({ type }) => type)).toEqual(["sit", "sit"]);
  expect(reportText(report)).toMatch(
    /view\.total is \d+, but \d+ if \d+ and \d+ swap places .* step 2/,
  );
  expect(reportText(report)).toContain(`facedown check high-card --seed ${failure.seed}`);
  expect(failure.message).toMatch(/hide the field with @filter. If they may, call reveal\(fact/);
  const again = await checkGame(highCard("total"), { seed: failure.seed });
  expect(again.failures).toEqual([failure]);
  await expect(assertGame(highCard("total"))).rejects.toThrow("[leaks] A secret reaches");
});

describe("an honest game passes, mostly on useful pairs", () => {
  test.each([
    ["cards", highCard(), quick],
    ["a cash table", dice, quick],
    ["real time", guessing(() => undefined), guesses],
  ])("%s", async (_, game, options) => {
    const { pairs } = await assertGame(game, options);
    expect(pairs.useful).toBeGreaterThan(pairs.unseen + pairs.cutShort);
  });

  test("one with no secrets says so, though it rolls dice in the open", async () => {
    const game = counter({
      onAdd({ state, chance, reveal }) {
        state.count += reveal(chance.die(2));
      },
    });
    const { pairs, notes } = await assertGame(game, quick);
    expect(pairs.open).toBeGreaterThan(0);
    expect(notes).toEqual([expect.stringContaining("No secrets")]);
  });
});

test("a test can state what viewers know, which catches rules that reveal too much", async () => {
  const rolling = (shown) =>
    counter({
      onAdd({ state, seat, chance, reveal }) {
        state.hidden[seat] = reveal(chance.die());
        if (shown) state.added.push(state.hidden[seat]);
      },
    });
  const options = { ...quick, knows: (state, viewer) => state.hidden[viewer] };
  await assertGame(rolling(true), quick);
  await assertGame(rolling(false), options);
  expect((await leakIn(rolling(true), options)).path).toMatch(/^view\.added/);
});

test("a run with too few useful pairs fails", async () => {
  const game = counter({
    phase: {
      offers: ({ state }) => ({ add: { amount: one([12 + state.hidden.number]) } }),
      enter({ state, chance, reveal }) {
        state.hidden.number = reveal(chance.int(100), 0);
      },
      moves: {
        add({ reveal, end }, { amount }) {
          reveal(amount);
          end();
        },
      },
    },
  });
  expect((await leakIn(game)).message).toMatch(/Too few useful pairs/);
});
