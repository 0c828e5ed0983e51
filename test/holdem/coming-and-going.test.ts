import { seededChance } from "facedown";
import { cardText } from "facedown/kits/cards";
import { testMatch } from "facedown/testing";
import { describe, expect, test } from "vitest";
import { game } from "../../rooms/holdem/rules.ts";
import { randomMove } from "../../src/engine/offers.ts";
import { finishingStacks, readHands } from "./ohh-reader.ts";
import { each, finish, historyOf, offered, play, RANKED, tableOf } from "./sitting.ts";

const DEEP = [100, 100, 100];
const payments = ({ steps }) => steps.flatMap((step) => step.payments);

describe("a blind that is not posted", () => {
  test("sits its player out, and the hand is formed again without them", () => {
    const table = tableOf({ stacks: DEEP, ante: 1 });
    table.seat(1).move("postBlind");
    table.advance(90);
    expect([each(table, "chips"), table.state.pot, table.paused]).toEqual([DEEP, 0, true]);
    table.advance(1);
    expect(each(table, "status")).toEqual(["playing", "playing", "away"]);
    expect([table.state.button, table.match.waiting]).toEqual([0, [0, 1]]);
  });

  test("at a slow table is posted for its player, who sits out only at the third miss", () => {
    const table = testMatch(game, { seats: 2, players: 2, turnSeconds: 86_400 });
    table.advance(86_400);
    expect([each(table, "bet"), each(table, "status")]).toEqual([
      [5, 10],
      ["playing", "playing"],
    ]);
    table.advance(2 * 86_400 + 10);
    expect(each(table, "status")).toContain("away");
  });

  test("at a slow table is not posted for a player who has asked to sit out", () => {
    const table = testMatch(game, { seats: 2, players: 2, turnSeconds: 86_400 });
    table.seat(0).act("sitOut");
    table.advance(86_400);
    expect(each(table, "chips")).toEqual([1000, 1000]);
  });

  test("heads-up, stops the table until its player is back", () => {
    const table = tableOf({ stacks: [100, 100] });
    const [ann] = table.players;
    ann.timeOut();
    ann.act("topUp", { amount: 7 });
    table.endPause();
    expect(table.state).toMatchObject({ phase: "waiting", button: -1 });
    ann.act("sitIn");
    expect(each(play(table), "chips")).toEqual([106, 98]);
  });
});

describe("in the middle of a hand", () => {
  test("a newcomer waits for the next", () => {
    const table = play(tableOf({ stacks: [100, 100], seats: 3 }));
    const cy = table.sit("Cy", { buyIn: 70 });
    expect(finish(table).state.seats[2]).toMatchObject({ status: "waiting", chips: 70, hand: [] });
    table.endPause();
    play(table);
    expect(cy.view.seats[2]).toMatchObject({ status: "playing", cardCount: 2 });
  });

  test("a top-up cannot be bet, and arrives after it", () => {
    const table = play(tableOf({ ...RANKED, stacks: [100, 50] }), "0 raise 4");
    const [, bob] = table.players;
    bob.act("topUp", { amount: 30 });
    expect(bob.tryMove("raise", { to: 51 })?.code).toBe("bad-args");
    finish(play(table, "1 raise 50")).endPause();
    expect(each(table, "chips")).toEqual([150, 30]);
    expect(offered(bob)).toEqual(["postBlind"]);
  });

  test("someone who sits out plays it to the end", () => {
    const table = play(tableOf({ ...RANKED, stacks: DEEP }));
    table.seat(0).act("sitOut");
    finish(table).endPause();
    expect(each(table, "chips")).toEqual([104, 98, 98]);
    expect(each(table, "status")).toEqual(["away", "playing", "playing"]);
  });

  test("someone who leaves all in still wins, and is paid when it ends", () => {
    const table = play(tableOf({ ...RANKED, stacks: [20, 100, 100] }), "0 raise 20");
    table.seat(0).act("leave");
    finish(table).endPause();
    expect(payments(table).at(-1)).toMatchObject({ kind: "cash-out", seat: 0, amount: -60 });
  });

  test("someone who leaves is folded, and whoever takes the seat sees none of its cards", async () => {
    const table = play(tableOf({ ...RANKED, stacks: DEEP }));
    const [ann] = table.players;
    ann.act("leave");
    table.advance(0);
    expect(() => table.sit("Di")).toThrow("The match is full");
    finish(table).endPause();
    const di = table.sit("Di", { buyIn: 50 });
    expect(di.view.seats[0]).toMatchObject({ name: "Di", chips: 50, hand: [], folded: false });
    expect(di.heard("hole")).toEqual([]);
    expect(await historyOf(table.match, ann.events)).toContain('"As"');
    const asDi = [...table.spectator.events, ...di.events];
    expect(await historyOf(table.match, asDi)).not.toContain('"As"');
  });
});

test("someone with no chips sits out until they buy more", () => {
  const table = finish(play(tableOf({ ...RANKED, stacks: [50, 50] }), "0 raise 50"));
  const [, bob] = table.players;
  table.endPause();
  expect([table.state.phase, bob.tryAct("sitIn")?.code]).toEqual(["waiting", "unknown-move"]);
  bob.act("topUp", { amount: 40 });
  expect([table.state.phase, each(table, "chips")]).toEqual(["blinds", [100, 40]]);
});

test("the big blind moves on when a leaver makes it heads-up", () => {
  const table = finish(tableOf({ stacks: DEEP }));
  table.seat(0).act("leave");
  table.endPause();
  expect(table.state).toMatchObject({ button: 2, smallBlindSeat: 2, bigBlindSeat: 1 });
});

/** People sit, move, time out and take any action, at random. */
function bustle(seed, rules) {
  const chance = seededChance(seed);
  const table = testMatch(game, { seed, seats: 5, players: 0, rules });
  const broken = new Set();
  while (table.state.step < 800) {
    const seated = table.players.filter(({ seat }) => seat !== null);
    const actors = seated.filter(({ actions }) => actions.length > 0);
    const roll = chance.int(100);
    if (roll < 15 && seated.length < 5) table.sit(undefined, { buyIn: 1 + chance.int(60) });
    else if (roll >= 92 && actors.length > 0) {
      const player = chance.pick(actors);
      const actions = player.actions.filter(({ name }) => name !== "addBot");
      player.act(...Object.values(randomMove(actions, chance)));
    } else if (table.paused) table.endPause();
    else if (table.match.waiting.length === 0) continue;
    else if (roll < 17 && roll >= 15) table.toMove.timeOut();
    else table.toMove.move(...Object.values(randomMove(table.toMove.offers, chance)));
    for (const name of table.match.brokenInvariants()) broken.add(name);
  }
  return { table, broken };
}

test.each([
  [1, { smallBlind: 0 }],
  [2, { autoBlinds: true, ante: 3 }],
  [3, { ante: 4, antePaidBy: "bigBlind" }],
])("in any bustle, histories agree with the bank and keep secrets: %i %j", async (seed, rules) => {
  const { table, broken } = bustle(seed, { minBuyIn: 1, maxBuyIn: 60, ...rules });
  expect([...broken]).toEqual([]);
  const hands = readHands(await historyOf(table.match, table.spectator.events));
  expect(hands.length).toBeGreaterThan(25);

  for (const hand of hands.slice(0, -1)) {
    const round = Number(hand.game_number.split("-")[1]);
    const ends = ({ event }) => event.type === "roundOver" && event.round === round;
    const booked = table.steps.find(({ events }) => events.some(ends)).payments;
    const result = (seat) => booked.find((paid) => paid.kind === "result" && paid.seat === seat);
    expect(finishingStacks(hand)).toEqual(
      hand.players.map(
        ({ seat, starting_stack }) => starting_stack + (result(seat - 1)?.amount ?? 0),
      ),
    );
  }

  for (const player of table.players) {
    const { events } = player;
    const dealt = readHands((await historyOf(table.match, events)) ?? "").flatMap((hand) =>
      hand.rounds[0].actions
        .filter(({ cards }) => cards)
        .map(({ player_id, cards }) => [hand.players[player_id].name, cards]),
    );
    const name = `Player ${table.players.indexOf(player) + 1}`;
    const own = player.heard("hole").map(({ cards }) => [name, cards.map(cardText)]);
    expect(dealt).toEqual(own.slice(0, Math.max(dealt.length, own.length - 1)));
  }
});
