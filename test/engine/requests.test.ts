import { int, Match } from "facedown";
import { expect, test } from "vitest";
import { readRequest } from "../../src/engine/requests.ts";
import { sitDown, tiny } from "./tiny.ts";

const game = tiny({
  phases: {
    play: {
      offers: ({ state }) => ({ add: { n: int(1, 9 - state.total) } }),
      moves: {
        add({ state, seat, end, endTurn }, { n }) {
          state.total += n;
          if (state.total === 9) end({ winners: [seat] });
          else endTurn();
        },
      },
    },
  },
  actions: {
    nudge: { offer: () => true, run: ({ state }) => state.total++ },
    wave: { offer: () => true, run() {} },
  },
});

function send(match, user, kind, request) {
  const read = readRequest(match, user, kind, request);
  const answer = "type" in read ? match.apply(read) : read;
  return answer.code ?? answer.step;
}
const add = (match, n, seat = 0) => ({ turn: match.turn(seat).id, name: "add", args: { n } });

test.each([
  ["a stranger", "eve", {}, "not-seated"],
  ["the other seat", "bob", {}, "not-your-turn"],
  ["another turn's id", "ann", { turn: 999 }, "stale-turn"],
  ["no turn id", "ann", { turn: undefined }, "bad-args"],
  ["a move that is not offered", "ann", { name: "wave" }, "unknown-move"],
  ["a number out of range", "ann", { args: { n: 10 } }, "bad-args"],
])("%s is refused, and nothing changes", (_, user, change, code) => {
  const { match } = sitDown(game);
  const { position } = match;
  expect(send(match, user, "move", { ...add(match, 1), ...change })).toBe(code);
  expect(match.position).toBe(position);
});

test.each([[null], [7], ["add"], [[]], [{ id: "" }], [{ id: "x".repeat(65) }], [{ id: {} }]])(
  "the request %j is told what form to take",
  (request) => {
    const { message } = readRequest(sitDown(game).match, "ann", "act", request);
    expect(message).toContain("Send { id, name, args }");
  },
);

test("a client cannot choose its seat, or pass for a bot", () => {
  const { match } = sitDown(game);
  const input = readRequest(match, "ann", "move", { ...add(match, 1), seat: 1, bot: true });
  expect(input).toEqual({ type: "move", seat: 0, name: "add", args: { n: 1 } });
});

test("a repeat gets the same answer: at once, on the next turn, and from a stored position", () => {
  const { match } = sitDown(game);
  const request = add(match, 2);
  expect([1, 2].map(() => send(match, "ann", "move", request))).toEqual([3, 3]);
  expect(send(match, "ann", "move", { ...request, args: { n: 3 } })).toBe("stale-turn");
  send(match, "bob", "move", add(match, 1, 1));
  const loaded = new Match(game, match.origin, JSON.parse(JSON.stringify(match.position)));
  expect([match, loaded].map((each) => send(each, "ann", "move", request))).toEqual([3, 3]);
  expect(match.state.total).toBe(3);
});

test("the move that ended the game can be repeated, and no other", () => {
  const { match } = sitDown(game);
  const request = add(match, 9);
  expect([1, 2].map(() => send(match, "ann", "move", request))).toEqual([3, 3]);
  expect(send(match, "bob", "move", request)).toBe("game-over");
});

test("an action is taken once for each id, even one that gave up the seat", () => {
  const { match } = sitDown(game);
  const nudge = (id) => send(match, "bob", "act", { id, name: "nudge" });
  expect([nudge("a"), nudge("a"), nudge("b"), match.state.total]).toEqual([3, 3, 4, 2]);
  expect(send(match, "bob", "act", { id: "b", name: "wave" })).toBe("bad-args");

  const early = sitDown(game, { people: 1 }).match;
  const leave = (id) => send(early, "ann", "act", { id, name: "leave" });
  expect([leave(1), leave(1), leave(2)]).toEqual([2, 2, "not-seated"]);
});

test("a turn's id changes when its offers do, but its deadline does not", () => {
  const { match, act } = sitDown(game, { turnSeconds: 10 });
  const turn = match.turn(0);
  act(1, "wave", {}, 1000);
  expect(match.turn(0)).toEqual(turn);
  act(1, "nudge", {}, 2000);
  expect(match.turn(0).id).not.toBe(turn.id);
  expect(match.turn(0).deadline).toBe(10_000);
});
