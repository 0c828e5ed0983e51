import { playMatch, randomBot } from "facedown";
import { testMatch } from "facedown/testing";
import { describe, expect, test } from "vitest";
import { bot } from "../../rooms/bazaar/bot.ts";
import { game } from "../../rooms/bazaar/rules.ts";
import { exchanged, listOf, scoreOf } from "../../schema/bazaar/goods.ts";

const HANDS = [{ silk: 4, tea: 2 }, { amber: 3, tea: 1 }, { spice: 4 }];
const SILK_FOR_AMBER = { give: { silk: 2 }, want: { amber: 1 } };

function market(options = {}) {
  const table = testMatch(game, { seats: 3, ...options });
  table.arrange(({ seats }) => {
    for (const [seat, goods] of HANDS.entries()) {
      Object.assign(seats[seat], { goods: exchanged({}, goods), goal: { amber: 2, tea: 1 } });
    }
  });
  const [ann, bob, cy] = table.players;
  return { table, ann, bob, cy };
}
const held = (player) => listOf(player.view.seats[player.seat].goods).join(" ");
const offered = ({ offers }) => [...new Set(offers.map(({ name }) => name))];

test.each([
  [{}, 0],
  [{ silk: 2, spice: 3 }, 5],
  [{ silk: 2, tea: 1 }, 8],
  [{ silk: 5, tea: 3, amber: 1 }, 19],
])("%o makes %d points with a goal of two silk and a tea", (goods, points) => {
  expect(scoreOf(goods, { silk: 2, tea: 1 })).toBe(points);
});

test("others see how many goods a merchant has, but not which, nor their goal", () => {
  const { bob } = market();
  expect(bob.view.seats[0]).toMatchObject({ count: 6 });
  expect([bob.view.seats[0].goods, bob.view.seats[0].goal]).toEqual([{}, {}]);
  expect(bob.heard("drew").map(({ goods }) => goods?.length)).toEqual([
    undefined,
    4,
    undefined,
    undefined,
  ]);
});

describe("a proposal", () => {
  test.each([
    ["the same good on both sides", { give: { silk: 1, tea: 1 }, want: { tea: 2 } }],
    ["goods that are not held", { give: { amber: 1 }, want: { tea: 1 } }],
    ["a gift", { give: { silk: 1 }, want: {} }],
    ["four goods on a side", { give: { silk: 4 }, want: { amber: 1 } }],
  ])("cannot have %s", (_, deal) => {
    expect(market().ann.tryMove("propose", deal)?.code).toBe("bad-args");
  });

  test("is put to everyone, and one answer does not disturb another", () => {
    const { table, ann, bob, cy } = market();
    ann.move("propose", SILK_FOR_AMBER);
    expect([offered(bob), offered(cy)]).toEqual([
      ["accept", "counter", "decline"],
      ["counter", "decline"],
    ]);
    const open = table.match.turn(2);
    bob.move("accept");
    expect(table.match.turn(2)).toEqual({ ...open, optional: true });
    cy.move("decline");
    ann.move("trade", { seat: 1 });
    expect(cy.heard("traded")).toEqual([
      { type: "traded", seat: 0, partner: 1, gave: { silk: 2 }, got: { amber: 1 } },
    ]);
    expect([held(ann), held(bob)]).toEqual([
      "amber silk silk tea tea",
      "amber amber silk silk tea",
    ]);
  });

  test("can be settled by a counter-offer, if its maker can pay for that", () => {
    const { ann, bob, cy } = market();
    ann.move("propose", SILK_FOR_AMBER);
    bob.move("counter", { give: { amber: 1 }, want: { spice: 1 } });
    cy.move("counter", { give: { spice: 2 }, want: { tea: 1 } });
    expect(ann.tryMove("trade", { seat: 1 })?.code).toBe("bad-args");
    ann.move("trade", { seat: 2 });
    expect(held(cy)).toBe("spice spice tea");
  });

  test("lapses if nobody answers, and the turn's one clock then runs on", () => {
    const { table, ann } = market({ turnSeconds: 90 });
    for (const _ of [1, 2]) {
      table.advance(10);
      ann.move("propose", SILK_FOR_AMBER);
      table.advance(30);
    }
    expect(ann.heard("noDeal")).toHaveLength(2);
    expect(offered(ann)).toEqual(["steal", "done"]);
    expect(table.match.turn(0).deadline).toBe(150_000);
  });
});

test("a theft is seen by the two involved, and is allowed once", () => {
  const { table, ann, bob, cy } = market();
  ann.move("steal", { seat: 2 });
  const stolen = [ann, cy, bob, table.spectator].map((viewer) => viewer.heard("stole")[0].good);
  expect(stolen).toEqual(["spice", "spice", undefined, undefined]);
  expect(bob.view.seats.map(({ count }) => count)).toEqual([7, 4, 3]);
  expect(offered(ann)).toEqual(["propose", "done"]);
});

describe("the end shows and scores everything", () => {
  test("after the last day", () => {
    const { table } = market({ rules: { days: 1 } });
    table.script({ picks: Array(4).fill("silk") });
    for (const player of table.players) player.move("done");
    expect(table.match.result).toEqual({ winners: [1], scores: [6, 11, 6], reason: "finished" });
    expect(table.spectator.view.seats[1].goal).toEqual({ amber: 2, tea: 1 });
  });

  test("after resignations", () => {
    const { table, ann, bob } = market();
    for (const player of [ann, bob]) player.act("resign");
    expect(table.match.result).toEqual({ winners: [2], scores: [6, 9, 4], reason: "resigned" });
  });
});

test("bots trade with each other in every match, also by counter-offers, and beat random play", async () => {
  const types = [];
  let wins = 0;
  for (let seed = 0; seed < 6; seed++) {
    const before = types.length;
    const onStep = (match, step) => types.push(...match.events(step, null).map(({ type }) => type));
    await playMatch({ game, bots: Array(3 + (seed % 3)).fill(bot), seed, onStep });
    expect(types.slice(before)).toContain("traded");
    const { state } = await playMatch({ game, bots: [randomBot, randomBot, bot], seed });
    if (state.winners.includes(2)) wins++;
  }
  expect(types).toEqual(expect.arrayContaining(["accepted", "countered", "declined", "stole"]));
  expect(wins).toBeGreaterThanOrEqual(5);
});
