import { isRefusal, Match, playMatch } from "facedown";
import { describe, expect, test } from "vitest";
import { bot } from "../../rooms/dynasty/bot.ts";
import { game } from "../../rooms/dynasty/rules.ts";
import { duel } from "./duel.ts";

const shopping = (ann) => duel({ phase: "dynasty", ann });

describe("recruiting", () => {
  test("a holding enters bowed, a personality straight, and provinces refill face down", () => {
    const { ann } = shopping({ play: "Salt Road", provinces: "Tea House, Marsh Sentry" });
    ann.move("recruit", { province: 0 });
    ann.pay("Salt Road");
    ann.move("recruit", { province: 1 });
    ann.pay("Reedwater Pavilion");
    expect([ann.card("Tea House").bowed, ann.card("Marsh Sentry").bowed]).toEqual([true, false]);
    expect(ann.own().provinces.map(({ card }) => card.name)).toEqual(["", "", "", ""]);
    expect(ann.may()).toBe("pass proclaim");
  });

  test("a face-up card may be discarded, and a face-down one may not", () => {
    const { ann } = shopping({ provinces: "Tea House" });
    expect(ann.tryMove("discard", { province: 1 }).code).toBe("bad-args");
    ann.move("discard", { province: 0 });
    expect([ann.own().discards, ann.own().provinces[0].card.name]).toEqual([["Tea House"], ""]);
  });

  test("a card of another clan costs 2 more, and what cannot be paid for is not offered", () => {
    const { ann } = shopping({
      provinces: "Marsh Sentry, Ash Runner, Salt Road",
      hand: "Night Raid",
    });
    expect(ann.own().provinces.map(({ card }) => card.cost)).toEqual([3, 5, 4, 0]);
    expect(ann.why("Night Raid")).toEqual(["+2 cost from another clan"]);
    expect(ann.offers.find(({ name }) => name === "recruit").args.province.of).toEqual([0, 2]);
  });

  test("one personality recruited this turn may be proclaimed", () => {
    const { ann, endTurn, table } = shopping({
      play: "Salt Road, Banner Keeper",
      provinces: "Willow Monk, Marsh Sentry",
    });
    expect(ann.may()).not.toContain("proclaim");
    ann.move("recruit", { province: 0 });
    ann.pay("Reedwater Pavilion");
    ann.with("proclaim", "Willow Monk");
    ann.move("recruit", { province: 1 });
    ann.pay("Salt Road");
    expect([ann.own().honor, ann.may()]).toEqual([8, "pass"]);
    endTurn();
    endTurn();
    while (table.state.phase !== "dynasty") table.toMove.move("pass");
    expect(ann.may()).not.toContain("proclaim");
  });
});

describe("a payment", () => {
  test("is a run of picks, and what it overproduces pays for more in that phase", () => {
    const { ann, bo, log } = shopping({ play: "Salt Road", provinces: "Court Poet, Rice Terrace" });
    ann.move("recruit", { province: 0 });
    ann.pay("Salt Road");
    expect(bo.view.payment).toEqual({
      card: "Court Poet",
      price: 5,
      covered: 3,
      producers: [ann.card("Salt Road").id],
    });
    expect(ann.view.question.prompt).toBe("Bow a card to pay for Court Poet: 2 gold to go.");
    expect(Object.values(ann.view.question.labels)).toEqual(["Reedwater Pavilion: 4 gold"]);
    ann.pay("Reedwater Pavilion");
    ann.move("recruit", { province: 1 });
    expect(log()).toEqual([
      "Ann starts to pay 5 gold for Court Poet.",
      "Ann pays 5 gold by bowing Salt Road and Reedwater Pavilion, with 2 left over.",
      "Ann recruits Court Poet from province 1.",
      "Ann pays 2 gold from the pool.",
      "Ann recruits Rice Terrace from province 2.",
    ]);
  });

  test("leaves nothing in either pool once the phase ends", () => {
    const { table, ann, bo } = duel({
      ann: { hand: "Graceful Apology" },
      bo: { hand: "Poisoned Letter" },
    });
    const pools = () => table.state.seats.map(({ gold }) => gold);
    ann.cast("Graceful Apology");
    bo.cast("Poisoned Letter");
    expect(pools()).toEqual([2, 4]);
    ann.pass();
    bo.pass();
    expect(pools()).toEqual([0, 0]);
  });

  test("changes nothing when cancelled, and is not that seat's action", () => {
    const { table, ann } = duel({ ann: { play: "Rice Terrace", hand: "Festival of Lamps" } });
    const before = ann.view;
    ann.with("play", "Festival of Lamps");
    ann.pay("Rice Terrace");
    ann.move("cancel");
    expect({ ...ann.view, step: 0 }).toEqual({ ...before, step: 0 });
    expect(table.toMove).toBe(ann);
  });

  test("cannot draw on a card that bows as part of the same cost", () => {
    const { ann, bo } = duel({ ann: { play: "Whisper Market" } });
    ann.use("Whisper Market");
    expect(ann.labelled("Whisper Market")).toBeUndefined();
    ann.pay("Reedwater Pavilion");
    expect([ann.card("Whisper Market").bowed, bo.own().honor]).toEqual([true, 0]);
  });

  test("runs under one deadline, and is cancelled when time runs out", () => {
    const { table, ann } = shopping({ play: "Rice Terrace", provinces: "Court Poet" });
    const since = () => table.match.position.holders[0].turn.since;
    table.advance(5);
    ann.move("recruit", { province: 0 });
    ann.pay("Rice Terrace");
    ann.timeOut();
    expect([since(), ann.army(), ann.card("Rice Terrace").bowed]).toEqual([
      0,
      "Rice Terrace",
      false,
    ]);
    ann.timeOut();
    expect(table.state.turn).toBe(2);
  });

  test("asks the same question after a snapshot through JSON, or a replay of the inputs", async () => {
    const inputs = [];
    let paused: Match | undefined;
    const onStep = (match, _step, input) => {
      if (paused) return;
      inputs.push(input);
      if (match.state.payment?.producers.length > 0) paused = match.fork();
    };
    await playMatch({ game, seed: 1, bots: [bot, bot], onStep });
    const restored = new Match(game, paused.origin, JSON.parse(JSON.stringify(paused.position)));
    const replayed = new Match(game, paused.origin);
    for (const input of inputs) replayed.apply(input);

    const [seat] = paused.waiting;
    const asked = paused.sight(seat);
    const pick = { name: "produce", args: { card: asked.offers[0].args.card.of[0] } };
    expect(isRefusal(paused.move(seat, pick))).toBe(false);
    for (const match of [restored, replayed]) {
      expect(match.sight(seat)).toEqual(asked);
      match.move(seat, pick);
      expect(match.view(seat)).toEqual(paused.view(seat));
    }
  }, 60_000);
});

describe("Legacy", () => {
  const hand = "Second Wind, Hold the Ford";

  test("banishes a card, and puts a Legacy card from the deck face up in a province", () => {
    const { ann, log } = shopping({ hand, provinces: "Court Poet", deck: "Old Ferry, Tea House" });
    ann.with("legacy", "Second Wind");
    ann.move("fetch", { found: "Old Ferry, in the deck", province: 0 });
    expect(ann.own()).toMatchObject({ banished: ["Second Wind"], discards: ["Court Poet"] });
    expect(ann.own().provinces[0].card.name).toBe("Old Ferry");
    expect(ann.may()).toBe("pass recruit discard");
    expect(log()).toEqual([
      "Ann banishes Second Wind to search, and finds a Legacy card.",
      "Ann puts Old Ferry from the deck face up in province 1, discarding Court Poet.",
    ]);
  });

  test.each([
    [1, ["Court Poet", "Old Ferry"], [], 1],
    [0, ["Old Ferry", ""], ["Court Poet"], 0],
  ])("takes one from face-down province 1 to province %i", (province, shown, discards, left) => {
    const { ann } = shopping({
      hand,
      provinces: "Court Poet, hidden Old Ferry",
      deck: "Tea House",
    });
    ann.with("legacy", "Second Wind");
    ann.move("fetch", { found: "Old Ferry, in province 2", province });
    expect(ann.own().provinces.map(({ card }) => card.name)).toEqual([...shown, "", ""]);
    expect(ann.own()).toMatchObject({ discards, dynastyCount: left });
  });

  test("is offered when it must fail, and then loses: a face-up one is not found", () => {
    const { table, ann } = shopping({ hand, provinces: "Old Ferry", deck: "Tea House" });
    ann.with("legacy", "Second Wind");
    expect(table.state).toMatchObject({ over: true, winners: [1], loser: 0, ending: "legacy" });
    expect(ann.view.question).toBeUndefined();
  });

  test("needs a card in hand", () => {
    expect(shopping({}).ann.may()).toBe("pass");
  });
});
