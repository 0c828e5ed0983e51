import { playMatch, seededChance } from "facedown";
import { testMatch } from "facedown/testing";
import { describe, expect, test } from "vitest";
import { bot } from "../../rooms/nightfall/bot.ts";
import { game } from "../../rooms/nightfall/rules.ts";

const ROLES = ["wolf", "wolf", "seer", "healer", "villager", "villager", "villager"];
const [WOLF, OTHER_WOLF, SEER, HEALER, ANN, BOB] = ROLES.keys();

function village(options = {}) {
  const table = testMatch(game, { seats: 7, script: { shuffles: [ROLES] }, ...options });
  const asked = () => table.match.waiting.map((seat) => table.seat(seat));
  return Object.assign(table, {
    /** Those who are not named point at the first seat on offer, which is a wolf's. */
    night(targets) {
      for (const player of asked()) {
        player.move("point", { seat: targets[player.seat] ?? player.offers[0].args.seat.of[0] });
      }
      table.endPause();
    },
    allReady() {
      for (const player of asked()) player.move("ready");
    },
    banish(seat) {
      asked()
        .find((player) => player.seat !== seat)
        .move("vote", { seat });
      this.allReady();
      this.allReady();
      table.seat(seat).move("say", { words: "" });
      table.endPause();
    },
  });
}
const rolesSeenBy = ({ view }) => view.seats.map(({ role }) => role);

test.each([
  [5, 1],
  [6, 1],
  [7, 2],
  [10, 2],
  [11, 3],
  [12, 3],
])("%d players have %d wolves, a seer and a healer", (seats, wolves) => {
  const roles = testMatch(game, { seats }).state.seats.map(({ role }) => role);
  const count = (role) => roles.filter((each) => each === role).length;
  expect(["wolf", "seer", "healer"].map(count)).toEqual([wolves, 1, 1]);
});

test("wolves know each other, and everyone else only themselves", () => {
  const table = village();
  expect(rolesSeenBy(table.seat(WOLF)).filter(Boolean)).toEqual(["wolf", "wolf"]);
  expect(rolesSeenBy(table.seat(ANN)).filter(Boolean)).toEqual(["villager"]);
  expect(rolesSeenBy(table.spectator).filter(Boolean)).toEqual([]);
});

describe("the night", () => {
  test("the wolves eat, and only the seer learns anything", () => {
    const table = village();
    table.night({ [WOLF]: ANN, [SEER]: WOLF, [BOB]: WOLF });
    expect(table.spectator.heard("eaten")).toMatchObject([{ seat: ANN, role: "villager" }]);
    expect(table.seat(SEER).view.seats[SEER].nights).toEqual([{ target: WOLF, omen: "wolf" }]);
    expect(table.seat(BOB).heard("dreamt")).toMatchObject([{ target: WOLF, omen: "none" }]);
    expect(table.match.waiting).not.toContain(ANN);
  });

  test.each([
    ["the healer guards their prey", { [WOLF]: ANN, [HEALER]: ANN }],
    ["the wolves point at each other", {}],
  ])("nobody dies if %s", (_, targets) => {
    const table = village();
    table.night(targets);
    expect(table.spectator.events.at(-1)).toEqual({ type: "nobodyEaten" });
  });

  test("chance settles it between wolves who disagree", () => {
    const table = village();
    table.script({ picks: [BOB] });
    table.night({ [WOLF]: ANN, [OTHER_WOLF]: BOB });
    expect(table.state.victim).toBe(BOB);
  });
});

describe("the day", () => {
  test("a vote can change until the close, and puts nobody's clock or turn back", () => {
    const table = village({ turnSeconds: 10 });
    table.night({});
    table.advance(40);
    expect(table.state.phase).toBe("vote");
    const before = table.match.turn(BOB);
    table.seat(ANN).move("vote", { seat: SEER });
    table.advance(9);
    table.seat(ANN).move("vote", { seat: WOLF });
    expect(table.match.turn(BOB)).toEqual(before);
    table.advance(1);
    expect(table.state).toMatchObject({ phase: "lastWords", condemned: WOLF });
    expect(table.spectator.heard("timedOut")).toEqual([]);
  });

  test("a tie banishes nobody, and a vote can be taken back", () => {
    const table = village();
    table.night({});
    table.seat(ANN).move("vote", { seat: BOB });
    table.seat(BOB).move("vote", { seat: ANN });
    table.seat(SEER).move("vote", { seat: ANN });
    table.allReady();
    table.seat(SEER).move("abstain");
    table.allReady();
    expect(table.spectator.events.at(-1)).toEqual({ type: "nobodyBanished" });
  });

  test("last words come before the role is shown", () => {
    const table = village();
    table.night({});
    table.seat(ANN).move("vote", { seat: WOLF });
    table.allReady();
    table.allReady();
    expect(table.spectator.view.seats[WOLF].shown).toBe("");
    expect(table.seat(WOLF).tryMove("say", { words: "a".repeat(121) })?.code).toBe("bad-args");
    table.seat(WOLF).move("say", { words: " It was Bob. " });
    expect(table.spectator.events.slice(-2)).toEqual([
      { type: "said", seat: WOLF, words: "It was Bob." },
      { type: "banished", seat: WOLF, role: "wolf" },
    ]);
  });
});

test("wolves talk by night, the living by day, and the dead among themselves", () => {
  const table = village();
  const channels = () => [WOLF, ANN, BOB].map((seat) => table.seat(seat).channels);
  expect(channels()).toEqual([["wolves"], [], []]);
  table.night({ [WOLF]: ANN });
  expect(channels()).toEqual([["table"], ["ghosts"], ["table"]]);
  expect(table.match.channels(BOB, "hear")).toEqual(["table"]);
});

describe("the end", () => {
  test("the village wins with its dead, and every role is shown", () => {
    const table = village();
    table.night({ [WOLF]: ANN });
    table.banish(WOLF);
    table.night({ [OTHER_WOLF]: BOB });
    table.banish(OTHER_WOLF);
    expect(table.state).toMatchObject({ winners: [2, 3, 4, 5, 6], ending: "no wolves left" });
    expect(table.spectator.view.seats.map(({ shown }) => shown)).toEqual(ROLES);
  });

  test("the wolves win once they are as many as the rest", () => {
    const table = village();
    table.night({ [WOLF]: ANN });
    table.banish(BOB);
    table.night({ [WOLF]: SEER });
    expect(table.state).toMatchObject({ winners: [WOLF, OTHER_WOLF], over: true });
  });

  test("roles are shown too when all but one resign", () => {
    const table = village();
    for (const player of table.players.slice(1)) player.act("resign");
    expect(table.state.winners).toEqual([WOLF]);
    expect(table.spectator.view.seats.map(({ shown }) => shown)).toEqual(ROLES);
  });
});

test("a bot that is the seer names a wolf, and the other bots follow", async () => {
  const table = village();
  table.night({ [SEER]: OTHER_WOLF });
  const chance = seededChance(1);
  while (table.state.phase !== "lastWords") {
    const { name, args } = await bot(table.match.sight(table.toMove.seat), chance);
    table.toMove.move(name, args);
  }
  expect(table.state.condemned).toBe(OTHER_WOLF);
});

test("among bots, either side can win", async () => {
  const endings = new Set();
  for (let seed = 0; seed < 16; seed++) {
    const bots = Array(5 + (seed % 8)).fill(bot);
    endings.add((await playMatch({ game, bots, seed })).state.ending);
  }
  expect([...endings].sort()).toEqual(["no wolves left", "the wolves took over"]);
});
