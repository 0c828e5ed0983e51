import { checkGame } from "facedown/testing";
import { expect, test } from "vitest";
import { offering, pass, sitDown, tiny } from "./tiny.ts";

const lose = ({ player }) => void player.chips--;
const draw = ({ end }) => end();
const rules = {
  setup({ players }) {
    for (const player of players) player.chips = 1;
  },
  eliminated: ({ player }) => player.chips === 0,
  stake: () => 10,
  phases: { play: offering({ pass, lose, draw }) },
};
const three = (changes = {}) =>
  sitDown(tiny({ ...rules, ...changes }, { seats: 3 }), { people: 3 });
const gains = ({ payments }) =>
  payments.filter(({ kind }) => kind === "result").map(({ seat, amount }) => [seat, amount]);

test("setup gets every seat, though none has a life yet", () => {
  expect(three().match.state.seats.map(({ chips }) => chips)).toEqual([1, 1, 1]);
});

test("the turn leaves a seat that is knocked out, and passes over it from then on", () => {
  const { match, move } = three();
  move(0, "lose");
  expect(match.waiting).toEqual([1]);
  move(1, "pass");
  move(2, "pass");
  expect(match.waiting).toEqual([1]);
});

test("a sealed phase does not wait for it", () => {
  const phases = {
    play: offering({ lose: ({ player, goto }) => void [player.chips--, goto("vote")] }),
    vote: { offers: () => ({ yes: true }), sealed: draw },
  };
  const { match, move } = three({ phases });
  move(0, "lose");
  expect(match.waiting).toEqual([1, 2]);
});

test("when one of the last two resigns, the other wins", () => {
  const { match, move, act } = three();
  move(0, "lose");
  act(1, "resign");
  expect(match.state).toMatchObject({ over: true, winners: [2], ending: "resigned" });
});

test("the last one left need not also beat the bot of someone who resigned earlier", () => {
  const { match, move, act, wait } = three();
  act(1, "resign");
  move(0, "lose");
  expect(gains(wait("walkover"))).toContainEqual([2, 20]);
  expect(match.result).toEqual({ winners: [2], reason: "resigned" });
});

test("it has no share of a draw, unless everyone is out", () => {
  const some = three();
  some.move(0, "lose");
  expect(gains(some.move(1, "draw"))).toEqual([
    [0, -10],
    [1, 5],
    [2, 5],
  ]);
  const all = three({ phases: { play: offering({ lose }, { exit: draw }) } });
  all.move(0, "lose");
  all.move(1, "lose");
  expect(gains(all.move(2, "lose")).filter(([, amount]) => amount !== 0)).toEqual([]);
  expect(all.match.state.over).toBe(true);
});

test("a table that people join and leave has no elimination", () => {
  const { stake: _, ...free } = rules;
  expect(() => tiny(free, { joining: "between-rounds" })).toThrow('no "eliminated"');
});

test("the checks hold it to reading", async () => {
  const eliminated = ({ state }) => state.total++ < 0;
  const game = tiny({ eliminated, phases: { play: offering({ draw }) } });
  const { failures } = await checkGame(game, { seed: 1 });
  expect(failures.map(({ message }) => message)).toContain(
    "rules.eliminated may only read, but it changed state.total",
  );
});

test("a seat that is knocked out has no say in a pause", () => {
  const game = tiny(rules, { seats: 3 });
  const { match, move, act } = sitDown(game, { people: 3, turnSeconds: 10 });
  move(0, "lose");
  expect(match.actions(0).map(({ name }) => name)).not.toContain("pause");
  for (const seat of [1, 2]) act(seat, "pause");
  expect(match.position.stop).toMatchObject({ why: "agreed" });
});
