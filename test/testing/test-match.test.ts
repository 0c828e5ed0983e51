import { seededChance } from "facedown";
import { testMatch } from "facedown/testing";
import { describe, expect, test } from "vitest";
import { game as kuhn } from "../../examples/kuhn-poker.ts";
import { game as ticTacToe } from "../../examples/tic-tac-toe.ts";
import { Scripted } from "../../src/testing/script.ts";
import { game as dice } from "./dice-table.ts";

describe("handles", () => {
  test("each sees its own card, and the spectator none", () => {
    const { players, spectator } = testMatch(kuhn, {
      script: { shuffles: [{ fromEnd: [13, 11] }] },
    });
    const seen = [...players, spectator].map(({ view }) => view.seats.map(({ card }) => card));
    expect(seen).toEqual([
      [13, undefined],
      [undefined, 11],
      [undefined, undefined],
    ]);
  });

  test("a refusal throws, or is given as a value", () => {
    const { players, spectator } = testMatch(kuhn);
    const [ann, bob] = players;
    expect(() => bob.move("bet")).toThrow("Seat 1's bet() was refused (not-your-turn)");
    expect(ann.tryMove("call")?.code).toBe("unknown-move");
    expect(ann.tryAct("leave")?.code).toBe("unknown-move");
    expect(spectator.tryMove("bet")?.code).toBe("not-seated");
    expect(ann.tryMove("bet")).toBeNull();
    expect(bob.offers.map(({ name }) => name)).toEqual(["call", "fold"]);
  });

  test("one follows its person, and not the seat", () => {
    const table = testMatch(dice, { players: ["Ann", "Bob"], script: { dice: [1, 2, 3, 4] } });
    const [ann, bob] = table.players;
    ann.act("leave");
    bob.move("stake", { chips: 1 });
    table.advance(2);
    const cy = table.sit("Cy", { buyIn: 7 });
    expect([ann.seat, cy.seat, cy.view.seats[0].chips]).toEqual([null, 0, 7]);
    expect(table.seat(0)).toBe(cy);
    expect(ann.heard("rolled").map(({ die }) => die)).toEqual([1, undefined, undefined, undefined]);
    expect(cy.heard("rolled").map(({ die }) => die)).toEqual([3, undefined]);
  });

  test("a bot's seat is moved by the test", () => {
    const table = testMatch(ticTacToe, { bots: 1 });
    table.toMove.move("mark", { cell: 0 });
    table.toMove.move("mark", { cell: 1 });
    expect(table.state.cells.slice(0, 2)).toEqual([0, 1]);
  });
});

test("a position can be set up", () => {
  const table = testMatch(ticTacToe);
  table.arrange((state) => {
    state.cells = [1, 1, -1, 0, 0, -1, 0, -1, -1];
    state.active = 1;
  });
  table.seat(1).move("mark", { cell: 2 });
  expect(table.match.result?.winners).toEqual([1]);
});

describe("the clock", () => {
  test("fires what is due, and no sooner", () => {
    const table = testMatch(dice, { players: 2 });
    table.seat(0).move("stake", { chips: 1 });
    table.advance(29.9);
    expect(table.match.waiting).toEqual([1]);
    table.advance(0.1);
    expect(table.spectator.heard("timedOut")).toEqual([{ type: "timedOut", seat: 1 }]);
    expect(table.paused).toBe(true);
  });

  test("a pause can just be ended", () => {
    const table = testMatch(dice, { players: 2 });
    expect(() => table.endPause()).toThrow('not paused in "stake"');
    for (const player of table.players) player.move("stake", { chips: 1 });
    table.endPause();
    expect([table.state.round, table.match.position.time]).toEqual([2, 0]);
  });
});

describe("scripts", () => {
  const rigged = (script) => {
    const scripted = new Scripted();
    scripted.add(script);
    return scripted.rig(seededChance(1));
  };

  test("give what they list, and then the seed decides", () => {
    const chance = rigged({ dice: [6], ints: [0], picks: [{ id: 2 }], shuffles: [["c", "a"]] });
    expect([chance.die(), chance.int(9)]).toEqual([6, 0]);
    expect(chance.pick([{ id: 1 }, { id: 2, name: "two" }])).toEqual({ id: 2, name: "two" });
    expect(chance.shuffle(["a", "b", "c"])).toEqual(["c", "a", "b"]);
    expect(new Set(Array.from({ length: 60 }, () => chance.die())).size).toBe(6);
  });

  test.each([
    [{ dice: [7] }, (chance) => chance.die(), "wants 7, where chance gives 1 to 6"],
    [{ ints: [3] }, (chance) => chance.int(3), "wants 3, where chance gives 0 to 2"],
    [{ picks: ["x"] }, (chance) => chance.pick(["y"]), '"x" from a pick, which has only ["y"]'],
    [{ shuffles: [[1, 1]] }, (chance) => chance.shuffle([1, 2]), "1 from a shuffle"],
    [{ shuffles: [1] }, (chance) => chance.shuffle([1, 2]), "is a list"],
    [{ die: [1] }, () => {}, 'no "die"'],
  ])("%j does not fit", (script, draw, message) => {
    expect(() => draw(rigged(script))).toThrow(message);
  });

  test("can be added in mid-match, and a step that throws uses none up", () => {
    const table = testMatch(dice, { players: 1 });
    table.script({ dice: [5, 9] });
    expect(() => table.sit()).toThrow("wants 9");
    expect(() => table.sit()).toThrow("wants 9");
    expect(table.state.round).toBe(0);
  });
});
