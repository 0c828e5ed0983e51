import { seededChance } from "facedown";
import { testMatch } from "facedown/testing";
import { describe, expect, test } from "vitest";
import { game } from "../../rooms/holdem/rules.ts";
import { finishingStacks, readHands } from "./ohh-reader.ts";
import { each, historyOf, offered, play } from "./sitting.ts";

/** Posts what is owed, folds round to the winner, and stops before the next hand is formed. */
function foldRound(table) {
  play(table);
  while (table.state.awards.length === 0) {
    if (table.paused) table.endPause();
    else table.toMove.move(table.state.phase === "showdown" ? "show" : "fold");
  }
  expect(table.match.brokenInvariants()).toEqual([]);
}

/** Plays some hands. `between` runs after each is paid, before the next is formed. */
function playHands(table, count, between = () => {}) {
  for (let hand = 0; hand < count; hand++) {
    foldRound(table);
    between(table);
    table.endPause();
  }
  return table;
}

/** Blinds of 5 and 10, once everyone has played. Seat 0 has the button, and no blind is posted yet. */
function running(players, options = {}) {
  const table = testMatch(game, { players, seats: players, ...options });
  do playHands(table, 1);
  while (table.state.round < 3 || table.state.button !== 0);
  return table;
}

const placed = ({ state }) => [state.button, state.smallBlindSeat, state.bigBlindSeat];
const lastDealt = ({ spectator }) => spectator.heard("dealt").at(-1).seats.toSorted();

/** The blinds that some seats posted for each hand that they were dealt, since some event. */
function costPerHand({ spectator }, seat, since) {
  const events = spectator.events.slice(since);
  const posts = events.filter((event) => event.type.endsWith("Blind") && event.seat === seat);
  const hands = events.filter(({ type, seats }) => type === "dealt" && seats.includes(seat));
  return posts.reduce((sum, { amount }) => sum + amount, 0) / hands.length;
}

describe.each([3, 4, 6])("at a table of %i, a hand is no cheaper for someone who", (players) => {
  const seat = players - 1;
  const nextBigBlind = ({ state }) => (state.bigBlindSeat + 1) % players;

  test.each([
    ["both blinds", (table) => [nextBigBlind(table), table.state.bigBlindSeat].includes(seat)],
    ["the big blind", (table) => nextBigBlind(table) === seat],
    ["the small blind", (table) => table.state.bigBlindSeat === seat],
  ])("sits out for %s", (_, dodges) => {
    const table = running(players);
    const since = table.spectator.events.length;
    playHands(table, 24, () => table.seat(seat).tryAct(dodges(table) ? "sitOut" : "sitIn"));
    expect(costPerHand(table, seat, since)).toBeGreaterThanOrEqual(15 / players);
  });

  test("leaves before the big blind, and comes back as a newcomer", () => {
    const table = running(players);
    const since = table.spectator.events.length;
    playHands(table, 24, () => {
      if (table.state.seats[seat].status === "empty") table.sit();
      else if (nextBigBlind(table) === seat) table.seat(seat).act("leave");
    });
    expect(costPerHand(table, seat, since)).toBeGreaterThanOrEqual(15 / players);
  });
});

/** Seat 3 sits out for its big blind, and is back for the hand after it. Then the button passes. */
function backAfterMissing(options) {
  const table = running(6, options);
  table.seat(3).act("sitOut");
  playHands(table, 1).seat(3).act("sitIn");
  return playHands(table, 2);
}

describe("someone who has missed the blinds", () => {
  test("is not dealt in before the button has passed", () => {
    const table = running(6);
    table.seat(3).act("sitOut");
    playHands(table, 1).seat(3).act("sitIn");
    playHands(table, 1);
    expect([placed(table), each(table, "dealtOut").indexOf(true)]).toEqual([[2, 4, 5], 3]);
    expect(lastDealt(play(table))).toEqual([0, 1, 2, 4, 5]);
  });

  test("posts a live big blind and a dead small one, and may then check or raise", async () => {
    const table = backAfterMissing();
    expect([offered(table.seat(3)), each(table, "owes")[3]]).toEqual([
      ["postBlind", "waitForBlind"],
      15,
    ]);
    play(table, "1 fold, 2 fold");
    expect([table.state.pot, each(table, "bet")[3]]).toEqual([30, 10]);
    expect(offered(table.seat(3))).toEqual(["check", "fold", "raise"]);
    foldRound(table);
    const hand = readHands(await historyOf(table.match, table.spectator.events)).at(-1);
    expect(hand.rounds[0].actions.slice(0, 4).map(({ action }) => action)).toEqual([
      "Post SB",
      "Post BB",
      "Post Dead",
      "Post Extra Blind",
    ]);
    expect(finishingStacks(hand)).toEqual(each(table, "chips"));
  });

  test("may wait for the big blind, is not asked again, and then pays only that", async () => {
    const table = backAfterMissing();
    table.seat(3).move("waitForBlind");
    while (table.state.bigBlindSeat !== 3) {
      expect(offered(table.seat(3))).toEqual([]);
      expect(lastDealt(playHands(table, 1))).not.toContain(3);
    }
    expect(each(table, "owes")[3]).toBe(10);
    const hands = readHands(await historyOf(table.match, table.spectator.events));
    expect(hands.at(-3).players.map(({ seat }) => seat)).toEqual([1, 2, 3, 5, 6]);
  });

  test("who lets the time run out sits out, and the hand goes on", () => {
    const table = backAfterMissing();
    const { round } = table.state;
    table.seat(3).timeOut();
    expect([play(table).state.round, each(table, "status")[3]]).toEqual([round, "away"]);
    expect(lastDealt(table)).toEqual([0, 1, 2, 4, 5]);
  });

  test("gets them back if the hand is called off, and still owes them", () => {
    const table = backAfterMissing();
    const before = each(table, "chips");
    table.seat(3).move("postBlind");
    table.seat(table.state.bigBlindSeat).timeOut();
    expect(each(table, "chips")).toEqual(before);
    table.endPause();
    expect(each(table, "owes")[3]).toBe(15);
  });

  test("is not asked where blinds post themselves", () => {
    expect(backAfterMissing({ rules: { autoBlinds: true } }).state.pot).toBe(30);
  });
});

test("sitting out between one's blinds costs nothing", () => {
  const table = running(6);
  table.seat(0).act("sitOut");
  playHands(table, 1).seat(0).act("sitIn");
  expect(lastDealt(playHands(table, 1))).not.toContain(0);
  expect([each(table, "owes")[0], lastDealt(play(table))]).toEqual([0, [0, 1, 2, 3, 4, 5]]);
});

test("a newcomer owes one big blind, unless no blind has yet passed the seat", () => {
  const table = playHands(testMatch(game, { players: 4, seats: 6 }), 1);
  expect(each(table, "owes")).toEqual([0, 5, 10, 0, 0, 0]);
  playHands(table, 3).sit();
  expect([placed(playHands(table, 1)), each(table, "owes")[4]]).toEqual([[0, 1, 2], 10]);
});

test("when only one regular is left, a new game begins and nobody owes anything", () => {
  const table = running(3);
  for (const seat of [0, 1]) table.seat(seat).act("sitOut");
  playHands(table, 1).seat(1).act("sitIn");
  expect([table.state.phase, each(table, "owes")]).toEqual(["blinds", [0, 10, 5]]);
});

describe.each([
  ["a new table", (players) => testMatch(game, { players })],
  ["a running table", running],
])("nobody can stall the deal at %s", (_, tableOf) => {
  const sitIn = (table, seat) => table.seat(seat).act("sitIn");
  const rejoin = (table, seat) => {
    table.seat(seat).act("leave");
    table.sit();
  };

  test.each([
    ["the big blind sits in at once", 4, ["bigBlindSeat"], sitIn],
    ["the small blind sits in at once", 4, ["smallBlindSeat"], sitIn],
    ["both take turns at it", 4, ["smallBlindSeat", "bigBlindSeat"], sitIn],
    ["the big blind leaves and sits down again", 4, ["bigBlindSeat"], rejoin],
    ["heads-up", 2, ["bigBlindSeat"], sitIn],
  ])("%s", (_, players, blinds, comeBack) => {
    const table = tableOf(players);
    const stallers = blinds.map((blind) => table.state[blind]);
    for (let tries = 0; tries < 12 && table.state.phase === "blinds"; tries++) {
      const seat = table.match.waiting.find((asked) => stallers.includes(asked));
      if (seat === undefined) table.toMove.move("postBlind");
      else {
        table.seat(seat).timeOut();
        comeBack(table, seat);
        if (table.paused) table.endPause();
      }
    }
    expect(table.state.phase).toBe("preflop");
  });
});

test.each([1, 2, 3])("however people come and go, the big blind passes over nobody: %i", (seed) => {
  const chance = seededChance(seed);
  const table = testMatch(game, { seed, players: 4 });
  let last = table.state.bigBlindSeat;
  for (let hand = 0; hand < 60; hand++) {
    foldRound(table);
    const { seat, status } = chance.pick(table.state.seats);
    const ready = table.state.seats.filter((player) => player.status === "playing");
    if (status === "empty") table.sit();
    else if (status === "away") table.seat(seat).act("sitIn");
    else if (ready.length > 2) table.seat(seat).act(chance.pick(["sitOut", "leave"]));
    table.endPause();
    const seats = table.state.seats.flatMap((it) => (it.status === "playing" ? it.seat : []));
    expect(table.state.bigBlindSeat).toBe(seats.find((other) => other > last) ?? seats[0]);
    last = table.state.bigBlindSeat;
  }
});

test("a table of version 1 takes up these rules between hands", () => {
  const table = running(6, { version: 1 });
  table.advance(0);
  table.seat(3).act("sitOut");
  playHands(table, 1).seat(3).act("sitIn");
  expect(each(playHands(table, 2), "owes")[3]).toBe(15);
});
