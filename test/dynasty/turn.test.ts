import { testMatch } from "facedown/testing";
import { describe, expect, test } from "vitest";
import { game } from "../../rooms/dynasty/rules.ts";
import { duel } from "./duel.ts";

const times = (count, name) => Array(count).fill(name).join(", ");

describe("set-up", () => {
  test("strongholds start in play, with four provinces and five fate cards each", () => {
    const { state } = testMatch(game);
    expect(Object.values(state.battlefield).map(({ name, gold }) => [name, gold])).toEqual([
      ["Reedwater Pavilion", 4],
      ["Cinder Gate", 5],
    ]);
    expect(state).toMatchObject({ phase: "action", turn: 1, favor: -1, loser: -1 });
    expect(state.seats).toMatchObject([
      { clan: "Reed", honor: 6, strength: 7, handCount: 5, gold: 0 },
      { clan: "Ember", honor: 2, strength: 7, handCount: 5, gold: 0 },
    ]);
    const faceUp = state.seats.map(({ provinces }) =>
      provinces.map(({ card }) => card.name !== ""),
    );
    expect(faceUp).toEqual([Array(4).fill(true), Array(4).fill(false)]);
  });

  test.each([
    ["Reed", "Ember", [], 0],
    ["Ember", "Reed", [], 1],
    ["Reed", "Reed", [0], 0],
    ["Reed", "Reed", [1], 1],
  ])("%s against %s, with coin %j: seat %i goes first", (hostClan, guestClan, ints, first) => {
    const table = testMatch(game, { rules: { hostClan, guestClan }, script: { ints } });
    expect(table.state).toMatchObject({ first, active: first });
    expect(table.match.waiting).toEqual([first]);
  });
});

describe("a turn", () => {
  test("runs Action, Attack and Dynasty, draws a card, and goes to the other seat", () => {
    const { table, ann, bo } = duel({ ann: { play: "Marsh Sentry", fate: "Hold the Ford" } });
    ann.pass();
    bo.pass();
    expect(table.state.phase).toBe("attack");
    ann.pass();
    expect(table.state.phase).toBe("dynasty");
    ann.pass();
    expect(ann.own().hand.map(({ name }) => name)).toEqual(["Hold the Ford"]);
    expect(table.state).toMatchObject({ phase: "action", turn: 2, active: 1, first: 0 });
    expect(table.toMove).toBe(bo);
  });

  test("straightens and turns up only the cards of the seat whose turn it is", () => {
    const { ann, bo, endTurn } = duel({
      ann: { play: "bowed Marsh Sentry" },
      bo: { play: "bowed Ash Runner" },
    });
    endTurn();
    expect([ann.card("Marsh Sentry").bowed, bo.card("Ash Runner").bowed]).toEqual([true, false]);
    expect([ann, bo].map((side) => side.own().provinces[0].card.name)).toEqual(["", "Salt Road"]);
  });

  test.each([
    [7, 0],
    [8, 1],
    [10, 3],
  ])("with %i cards in hand, ends by discarding %i", (held, extra) => {
    const { table, ann } = duel({ phase: "dynasty", ann: { hand: times(held, "Second Wind") } });
    ann.pass();
    if (extra > 0) {
      expect(ann.offers[0].args.cards).toMatchObject({ min: extra, max: extra });
      ann.move("choose", { cards: ann.offers[0].args.cards.of.slice(0, extra) });
    }
    expect([ann.own().handCount, ann.own().discards.length, table.state.turn]).toEqual([
      8,
      extra,
      2,
    ]);
  });

  test("ends its modifiers and heals its wounds", () => {
    const { ann, bo, endTurn } = duel({
      ann: { hand: "Humbling Verse, Sudden Squall", play: "Salt Road" },
      bo: { play: "Masterless Blade" },
    });
    ann.cast("Humbling Verse", "Masterless Blade");
    bo.pass();
    ann.cast("Sudden Squall", "Masterless Blade");
    bo.pass();
    ann.pass();
    expect(bo.card("Masterless Blade")).toMatchObject({ force: 1, wounds: 2 });
    endTurn();
    expect(bo.card("Masterless Blade")).toMatchObject({ force: 5, wounds: 0, modifiers: [] });
  });

  test("goes on when both decks are empty", () => {
    const { table, ann } = duel({
      phase: "dynasty",
      ann: { provinces: "Tea House", deck: "", fate: "" },
    });
    ann.move("discard", { province: 0 });
    ann.pass();
    expect(ann.own().provinces[0]).toEqual({ fallen: false });
    expect([ann.own().handCount, table.state.turn]).toEqual([0, 2]);
  });
});

describe("the Action phase", () => {
  test("lasts until both pass in a row", () => {
    const { table, ann, bo } = duel({ bo: { hand: "Poisoned Letter" } });
    ann.pass();
    bo.cast("Poisoned Letter");
    ann.pass();
    expect([table.state.phase, ann.own().honor, bo.own().discards]).toEqual([
      "action",
      3,
      ["Poisoned Letter"],
    ]);
    bo.pass();
    expect(table.state.phase).toBe("dynasty");
  });

  test.each([
    ["more honor", { honor: 3, play: "Marsh Sentry" }, "pass lobby"],
    ["equal honor", { honor: 2, play: "Marsh Sentry" }, "pass"],
    ["nobody to bow", { honor: 3, play: "bowed Marsh Sentry" }, "pass"],
  ])("the Favor, with %s", (_, ann, offers) => {
    expect(duel({ ann }).ann.may()).toBe(offers);
  });

  test("the Favor is taken once a turn, and given up to draw a card", () => {
    const { table, ann, bo, endTurn } = duel({ ann: { play: "Marsh Sentry, Mist Dancer" } });
    ann.with("lobby", "Marsh Sentry");
    expect([table.state.favor, ann.card("Marsh Sentry").bowed]).toEqual([0, true]);
    bo.pass();
    ann.move("consult");
    expect([table.state.favor, ann.own().handCount]).toEqual([-1, 1]);
    bo.pass();
    expect(ann.may()).not.toMatch(/lobby|consult/);
    endTurn();
    bo.pass();
    expect(ann.may()).toContain("lobby");
  });
});

describe("the end", () => {
  test.each([
    [-17, true],
    [-16, false],
  ])("losing 3 honor from %i loses the game: %s", (honor, over) => {
    const { table, bo } = duel({ active: 1, ann: { honor }, bo: { hand: "Poisoned Letter" } });
    bo.cast("Poisoned Letter");
    expect(table.state).toMatchObject(
      over ? { winners: [1], loser: 0, ending: "dishonor" } : { over },
    );
  });

  test.each([
    [38, true],
    [37, false],
  ])("gaining 2 honor from %i wins at the start of one's next turn: %s", (honor, over) => {
    const { table, ann, endTurn } = duel({ ann: { honor, hand: "Graceful Apology" } });
    ann.cast("Graceful Apology");
    endTurn();
    expect(table.state.over).toBe(false);
    endTurn();
    expect(table.state).toMatchObject(over ? { winners: [0], ending: "honor" } : { over });
  });

  test.each([
    [3, [0]],
    [1, [1]],
    [2, []],
  ])("after turn 60, %i honor against 2 makes the winners %j", (honor, winners) => {
    const { table, endTurn } = duel({ turn: 59, ann: { honor } });
    endTurn();
    expect(table.state.over).toBe(false);
    endTurn();
    expect(table.state).toMatchObject({ over: true, turn: 60, winners, ending: "turn-limit" });
  });

  test("both seats can lose at once", () => {
    const { table, ann, log } = duel({
      ann: { honor: -19, play: "Powder Carrier, Crow Keeper", hand: "Rain of Sparks" },
      bo: { honor: -19, play: "Crow Keeper" },
    });
    ann.with("play", "Rain of Sparks");
    ann.pay("Reedwater Pavilion");
    expect(table.state).toMatchObject({ over: true, winners: [], loser: -1 });
    expect(log().at(-1)).toBe("The game is a draw: honor sank to -20.");
  });
});
