import {
  apart,
  counts,
  defineGame,
  isRefusal,
  one,
  positions,
  seededChance,
  some,
  text,
} from "facedown";
import { testMatch } from "facedown/testing";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { listOffers, randomMove, validateMove } from "../../src/engine/offers.ts";
import { readRequest } from "../../src/engine/requests.ts";
import { declared, fleaMarket, rules } from "./flea-market.ts";
import { offering, sitDown, tiny } from "./tiny.ts";

function market(options = {}, game = fleaMarket) {
  const table = testMatch(game, { turnSeconds: 60, bankSeconds: 60, ...options });
  const [ann, bo, cy] = table.players;
  return { table, match: table.match, ann, bo, cy };
}

describe("an answer out of turn", () => {
  test("is a turn that is optional, for half the time of one", () => {
    const { table, match, ann } = market();
    table.advance(10);
    ann.move("cry", { words: "A cup" });
    expect(match.waiting).toEqual([0, 1, 2]);
    expect(match.turn(1)).toMatchObject({ optional: true, deadline: 40_000 });
    expect(match.turn(0)).not.toHaveProperty("optional");
  });

  test("that is left costs nothing, and its own answers do not lengthen it", () => {
    const { table, match, ann, bo } = market();
    ann.move("cry", { words: "A cup" });
    table.advance(29);
    bo.move("decline");
    table.advance(1);
    expect([match.waiting, bo.heard("timedOut")]).toEqual([[0], []]);
    ann.move("done");
    expect(match.turn(1).deadline).toBe(30_000 + 120_000);
  });

  test("is asked for again when what it is about changes", () => {
    const trade = { ...rules.phases.trade, about: ({ state }) => state.onOffer };
    const { table, match, ann } = market(
      {},
      defineGame(declared, { ...rules, phases: { ...rules.phases, trade } }),
    );
    ann.move("cry", { words: "A cup" });
    table.advance(30);
    ann.move("drop", { at: 0 });
    expect(match.waiting).toEqual([0]);
    ann.move("cry", { words: "A hat" });
    expect(match.turn(1).deadline).toBe(60_000);
  });
});

describe("a vote that can change until the close", () => {
  const vote = offering(
    { vote() {} },
    { who: () => [], mayAnswer: () => [0, 1], exit: ({ end }) => end(), next: "vote" },
  );
  const voting = tiny({ phases: { vote } });

  test("closes with a bot in it, and with no clock", () => {
    const { match, apply, move, wait } = sitDown(voting, { people: 1, bots: 1 });
    wait("bots");
    apply({ type: "move", seat: 1, name: "vote", args: {}, bot: true });
    move(0, "vote");
    expect([match.waiting, match.turn(0).deadline]).toEqual([[0], 60_000]);
    wait("timeout");
    expect(match.state.over).toBe(true);
  });
});

describe("the clock of a whole turn", () => {
  test("takes from the bank also when another seat's move ends the turn", () => {
    const count = {
      ...rules.phases.count,
      moves: { done: ({ endTurn, goto }) => [endTurn(), goto("trade")] },
    };
    const { table, match, ann, bo } = market(
      { seats: 2 },
      defineGame(declared, { ...rules, phases: { ...rules.phases, count } }),
    );
    table.advance(100);
    ann.move("audit");
    for (let move = 0; move < 2; move++) bo.move("done");
    expect(match.turn(0).deadline).toBe(100_000 + 80_000);
  });

  test("runs on through its moves and others' answers, and starts afresh with the next turn", () => {
    const { table, match, ann, bo } = market();
    for (const move of [() => ann.move("cry", { words: "A cup" }), () => bo.move("accept")]) {
      table.advance(20);
      move();
      expect(match.turn(0).deadline).toBe(120_000);
    }
    table.advance(30);
    for (let turn = 0; turn < 3; turn++) table.seat(turn).move("done");
    expect(match.turn(0).deadline).toBe(70_000 + 60_000 + 50_000);
  });

  test("stands still while another seat has to move", () => {
    const { table, match, ann, bo } = market();
    table.advance(20);
    ann.move("audit");
    table.advance(50);
    bo.move("done");
    expect(match.turn(0).deadline).toBe(170_000);
  });
});

describe("a request against a position that has changed its meaning", () => {
  const send = (match, user, kind, body, earlier) =>
    readRequest(match, user, kind, body, () => earlier?.position);

  test("is refused if the hand that it names has changed, though the offers have not", () => {
    const { match, bo } = market();
    const { id: turn, offers } = match.turn(0);
    bo.act("pinch", { from: 1 });
    expect(match.turn(0).id).toBe(turn);
    bo.act("pinch", { from: 0 });
    expect(match.turn(0).offers).toEqual(offers);
    const drop = { turn, name: "drop", args: { at: 0 } };
    expect(send(match, "user-1", "move", drop)).toMatchObject({ code: "stale-turn" });
  });

  test("is refused if the offer that it accepts has been replaced", () => {
    const { match, ann } = market();
    ann.move("cry", { words: "A cup" });
    const accept = { turn: match.turn(1).id, name: "accept" };
    ann.move("cry", { words: "A thimble" });
    expect(send(match, "user-2", "move", accept)).toMatchObject({ code: "stale-turn" });
  });

  test("is refused for an action that names its step, unless its seat could see no change", () => {
    const { match, ann, bo } = market();
    const earlier = match.fork();
    const pinch = { id: 1, step: match.state.step, name: "pinch", args: { from: 0 } };
    ann.move("drop", { at: 0 });
    expect(send(match, "user-2", "act", pinch, earlier)).toMatchObject({ type: "act" });
    expect(send(match, "user-3", "act", pinch, earlier)).toMatchObject({
      cause: "position-changed",
    });
    expect(send(match, "user-2", "act", pinch)).toMatchObject({ cause: "position-changed" });
    expect(send(match, "user-2", "act", { ...pinch, name: "resign", args: {} })).toHaveProperty(
      "type",
    );
    expect(bo.view.seats[0].hand).toEqual([]);
  });

  test("does not befall seats that move side by side", () => {
    const count = ({ state }) => state.total++;
    const { match, move } = sitDown(
      tiny({ phases: { play: offering({ count }, { who: () => [0, 1] }) } }),
    );
    const { id } = match.turn(1);
    move(0, "count");
    expect(match.turn(1).id).toBe(id);
  });

  test("that is a sealed choice is asked for again", () => {
    const trade = {
      offers: ({ player }) => ({ drop: { at: one(positions(player.hand)) } }),
      sealed() {},
      next: "trade",
    };
    const { ann, bo } = market(
      {},
      defineGame(declared, { ...rules, phases: { ...rules.phases, trade } }),
    );
    ann.move("drop", { at: 0 });
    bo.act("pinch", { from: 1 });
    expect(ann.chosen).not.toBeNull();
    bo.act("pinch", { from: 0 });
    expect([ann.chosen, ann.offers.length]).toEqual([null, 1]);
  });
});

describe("counts and text", () => {
  const offers = listOffers({
    a: { x: counts({ ore: 3, wool: 1, salt: 0 }, { min: 2, max: 3 }) },
    b: { x: text(2, 3) },
  });

  test("are offered as the protocol says", () => {
    expect(offers.map(({ args }) => args.x)).toEqual([
      { kind: "counts", of: { ore: 3, wool: 1 }, min: 2, max: 3 },
      { kind: "text", min: 2, max: 3 },
    ]);
    expect(listOffers({ a: { x: counts({ ore: 1 }, { min: 2 }) } })).toEqual([]);
  });

  test.each([
    ["a", { wool: 1, ore: 2, salt: 0 }, { ore: 2, wool: 1 }],
    ["b", "🂡🂡🂡", "🂡🂡🂡"],
    ["b", "<b", "<b"],
  ])("%s takes %j", (name, x, stored) => {
    expect(JSON.stringify(validateMove(offers, name, { x }).args.x)).toBe(JSON.stringify(stored));
  });

  test.each([
    ...[
      { ore: 1 },
      { ore: 3, wool: 1 },
      { wool: 2 },
      { ore: 3, wool: -1 },
      { ore: 2.5 },
      { ore: "2" },
    ].map((x) => ["a", x]),
    ...[{ ore: 1, constructor: 1 }, JSON.parse('{"ore":1,"__proto__":1}'), [2], null].map((x) => [
      "a",
      x,
    ]),
    ...["a", "abcd", "a\nb", "a\u202e", "a\ud800", 22, ["a", "b"]].map((x) => ["b", x]),
  ])("%s refuses %j", (name, x) => {
    expect(validateMove(offers, name, { x })).toMatchObject({ code: "bad-args" });
  });

  test("a repeat is known even if it was sent with zeros", () => {
    const { match } = market();
    const swap = {
      turn: match.turn(0).id,
      name: "swap",
      args: { give: { ore: 1, wool: 0 }, get: { wool: 1 } },
    };
    const { step } = match.apply(readRequest(match, "user-1", "move", swap));
    expect(readRequest(match, "user-1", "move", swap)).toEqual({ step });
  });

  test("`apart` allows exactly the pairs that share nothing, and a random filling is legal", () => {
    const goods = fc.subarray(["a", "b", "c", "d"], { minLength: 1 });
    const kinds = {
      one: (names) => [one(names), (given) => given[0], (given) => given.slice(0, 1)],
      some: (names) => [some(names, { min: 1 }), (given) => given, (given) => given],
      counts(names) {
        const each = (given) => Object.fromEntries(given.map((name) => [name, 2]));
        return [counts(each(names), { min: 1 }), each, (given) => given];
      },
    };
    const side = fc.tuple(fc.constantFrom(...Object.keys(kinds)), goods, goods);
    const chance = seededChance(1);
    const holds = (...sides) => {
      const [left, right] = sides.map(([kind, allowed, given]) => {
        const [choice, argument, used] = kinds[kind](allowed);
        return { choice, argument: argument(given), used: used(given), allowed };
      });
      const split = listOffers({ swap: apart({ x: left.choice, y: right.choice }, "x", "y") });
      const fits = [left, right].every(({ used, allowed }) =>
        used.every((it) => allowed.includes(it)),
      );
      const legal = fits && !left.used.some((name) => right.used.includes(name));
      expect(!isRefusal(validateMove(split, "swap", { x: left.argument, y: right.argument }))).toBe(
        legal,
      );
      if (split.length > 0)
        expect(validateMove(split, "swap", randomMove(split, chance).args)).toHaveProperty("name");
    };
    fc.assert(fc.property(side, side, holds), { seed: 1, numRuns: 400 });
  });
});

test.each([
  ["a resignation", ({ bo }) => bo.act("resign"), "resigned"],
  ["an abandonment", ({ table }) => table.advance(31 * 86_400), "abandoned"],
  ["a removal", ({ match }) => match.apply({ type: "kick", seat: 1 }), "forfeited"],
])("`onEnd` scores %s", (_, end, reason) => {
  const players = market({ seats: 2, turnSeconds: 0, bankSeconds: 0 });
  players.ann.move("drop", { at: 0 });
  end(players);
  expect(players.match.result).toMatchObject({ reason, scores: [1, 2] });
});

test("a team's secret reaches its seats alone, and each seat is told where it may speak", () => {
  const { table, ann, bo, cy } = market();
  const teamsSeen = ({ view }) => view.seats.map((player) => player.team);
  expect([ann, bo, table.spectator].map(teamsSeen)).toEqual([
    ["even", undefined, "even"],
    [undefined, "odd", undefined],
    [undefined, undefined, undefined],
  ]);
  expect([ann, bo, cy].map(({ channels }) => channels)).toEqual([["table", "even"], [], ["even"]]);
});

describe("a table that its host starts", () => {
  const staked = defineGame(declared, { ...rules, stake: () => 5 });
  const names = ({ actions }) => actions.map(({ name }) => name);

  test("waits for that even when it is full, and only the host is asked", () => {
    const { table, ann, bo } = market({ start: "host" });
    expect([table.players.length, table.state.phase]).toEqual([5, "waiting"]);
    expect([names(ann), names(bo)]).toEqual([["leave", "start", "remove", "cancel"], ["leave"]]);
    ann.act("leave");
    expect(names(bo)).toContain("start");
  });

  test("can be started although the game has an action of that name", () => {
    const actions = { ...rules.actions, start: { offer: () => true, run() {} } };
    const { table, ann } = market({ start: "host" }, defineGame(declared, { ...rules, actions }));
    ann.act("start");
    expect(table.state.round).toBe(1);
  });

  test("cannot start with too few", () => {
    expect(market({ start: "host", players: 1 }).ann.tryAct("start")).toEqual({
      code: "unknown-move",
      message: "The game needs at least 2 players, and the table has 1.",
    });
    expect(market({ start: "host", players: 2 }).bo.tryAct("start")).toEqual({
      code: "unknown-move",
      message: "Only the host can start the game.",
    });
  });

  test("closes the gap that a removal leaves, with the stakes, and keeps that user out", () => {
    const { table, match, ann, cy } = market({ start: "host", players: 3 }, staked);
    ann.act("remove", { seat: 1 });
    const again = { type: "sit", user: { id: "user-2", name: "Bo", kind: "person" } };
    expect(match.apply(again)).toMatchObject({ cause: "removed" });
    expect(ann.act("start").payments).toEqual([
      { kind: "refund", seat: 2, user: "user-3", amount: -5 },
      { kind: "buy-in", seat: 1, user: "user-3", amount: 5 },
    ]);
    expect([cy.seat, table.state.seats.map(({ seat, name }) => `${seat} ${name}`)]).toEqual([
      1,
      ["0 Player 1", "1 Player 3"],
    ]);
    expect(table.state.phase).toBe("trade");
  });
});
