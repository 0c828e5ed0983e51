import * as fd from "facedown";
import { ArraySchema, GameState, RoundRecord, Seat, type } from "facedown";
import { expect, test } from "vitest";

class Bare extends GameState {
  @type([Seat]) seats = new ArraySchema();
}
class Kept extends Bare {
  @type([RoundRecord]) history = new ArraySchema();
}
class Trick extends RoundRecord {
  @type("string") trumps = "";
}
class Detailed extends Bare {
  @type([Trick]) history = new ArraySchema();
}
class Unrelated extends Bare {
  @type(["string"]) history = new ArraySchema();
}

function afterRounds(state, rounds, details) {
  const spec = fd.spec({ id: "claims", state, seats: 3, phases: ["play"], moves: { claim: {} } });
  const claim = ({ seat, endRound, endTurn, goto, resigned }) => {
    endRound({ winners: [seat], scores: resigned }, details);
    endTurn();
    goto("play");
  };
  const play = { offers: () => ({ claim: true }), moves: { claim } };
  return fd.playMatch({ game: fd.defineGame(spec, { phases: { play } }), rounds, seed: 1 });
}

test("a state that declares a history gains a record for each round", async () => {
  expect((await afterRounds(Kept, 2)).view(null).history).toEqual([
    { round: 1, winners: [0], scores: [], reason: "" },
    { round: 2, winners: [1], scores: [], reason: "" },
  ]);
});

test("a record of the game's own class carries its details", async () => {
  const match = await afterRounds(Detailed, 1, { trumps: "hearts" });
  expect(match.view(null).history).toMatchObject([{ round: 1, trumps: "hearts" }]);
});

test("only the last 200 rounds are kept", async () => {
  const { history } = (await afterRounds(Kept, 203)).state;
  expect([history.length, history[0].round]).toEqual([200, 4]);
});

test("a state with no history, or with a field of that name for something else, is left alone", async () => {
  expect((await afterRounds(Bare, 1)).state.history).toBeUndefined();
  expect((await afterRounds(Unrelated, 1)).state.history).toEqual([]);
});

test("rules can tell who has resigned", async () => {
  const match = await afterRounds(Kept, 1);
  match.apply({ type: "act", seat: 2, id: 1, name: "resign", args: {} });
  match.move(1, { name: "claim", args: {} });
  expect(match.state.history.map(({ scores }) => scores)).toEqual([[], [2]]);
});

test.each([
  [0, [2, 5, 0]],
  [3, [5, 0, 2]],
  [5, [0, 2, 5]],
])("play goes round from the seat after %i", (after, order) => {
  const players = [0, 2, 5].map((seat) => ({ seat }));
  expect(fd.clockwise(players, after).map(({ seat }) => seat)).toEqual(order);
  expect(fd.seatAfter(players, after)).toBe(order[0]);
});
