import { Match, seededChance } from "facedown";
import { describe, expect, test } from "vitest";
import { randomMove } from "../../src/engine/offers.ts";
import { offering, pass, sitDown, tiny, typesOf } from "./tiny.ts";

/** Everyone antes up to 5 chips, and whoever takes the pot has it. */
const rules = {
  buyIn: () => ({ min: 5, max: 50, default: 10 }),
  phases: {
    ante: {
      enter({ state, players, version }) {
        state.notes = [version];
        for (const player of players) {
          const ante = Math.min(5, player.chips);
          player.chips -= ante;
          state.total += ante;
        }
      },
      next: "play",
    },
    play: offering(
      {
        pass,
        take({ state, player, seat, endRound, endPhase }) {
          player.chips += state.total;
          state.total = 0;
          endRound({ winners: [seat] });
          endPhase();
        },
      },
      { timeout: () => ({ name: "take", args: {} }), next: "ante" },
    ),
  },
};
const declared = { seats: { min: 2, max: 4 }, joining: "between-rounds" };
const game = tiny(rules, declared);
const paid = ({ payments }) =>
  payments.map(({ kind, seat, amount }) => `${kind} ${seat} ${amount}`);

describe("a table", () => {
  test("deals a newcomer in from the next round", () => {
    const { sit, move, statuses } = sitDown(game);
    expect(paid(sit("cy", 20))).toEqual(["buy-in 2 20"]);
    expect(statuses()).toEqual(["playing", "playing", "waiting", "empty"]);
    expect(paid(move(0, "take"))).toEqual(["result 0 5", "result 1 -5"]);
    expect(statuses()).toEqual(["playing", "playing", "playing", "empty"]);
  });

  test.each([
    ["ann", undefined, 2, /already have a seat/],
    ["eve", 4, 2, /buyIn: must be a whole number from 5 to 50/],
    ["eve", 5.5, 2, /buyIn: must be a whole number/],
    ["eve", undefined, 4, /The match is full/],
  ])("refuses %s with %s chips when %d sit", (user, chips, people, message) => {
    expect(() => sitDown(game, { people }).sit(user, chips)).toThrow(message);
  });

  test("pays someone who leaves when the round ends, and does not wait for them", () => {
    const { match, act, wait } = sitDown(game);
    expect(paid(act(0, "leave"))).toEqual([]);
    expect(paid(wait("timeout"))).toEqual(["result 0 5", "result 1 -5", "cash-out 0 -15"]);
    expect(match.state.seats[0]).toMatchObject({ name: "", status: "empty", chips: 0 });
    expect([match.state.phase, match.seatOf("ann")]).toEqual(["waiting", null]);
  });

  test("holds the seat of someone who sits out", () => {
    const { act, move, statuses } = sitDown(game, { seats: 2 });
    act(1, "sitOut");
    expect(statuses()).toEqual(["playing", "playing"]);
    move(0, "take");
    expect(statuses()).toEqual(["waiting", "away"]);
    act(1, "sitIn");
    expect(statuses()).toEqual(["playing", "playing"]);
  });

  test("sits out someone who times out, until their seat lapses", () => {
    const { act, wait, statuses } = sitDown(game, { seats: 2, turnSeconds: 1, idleSeconds: 60 });
    wait("timeout");
    expect(statuses()).toEqual(["away", "waiting"]);
    act(1, "topUp", { amount: 1 }, 30_000);
    expect(paid(wait("lapse"))).toEqual(["cash-out 0 -15"]);
  });

  test("keeps a top-up off the table until the round ends, and refunds it if that is void", () => {
    const { match, act, apply } = sitDown(game);
    expect(() => act(1, "topUp", { amount: 41 })).toThrow("from 1 to 40");
    act(1, "topUp", { amount: 7 });
    expect(match.state.seats[1].chips).toBe(5);
    const played = match.fork();
    played.move(0, { name: "take", args: {} });
    expect(played.state.seats[1].chips).toBe(5 + 7 - 5);
    expect(paid(apply({ type: "abandon" }))).toEqual(["refund 0 -10", "refund 1 -17"]);
  });

  test("sits out someone with no chips until they buy more", () => {
    const { act, move, actions, statuses } = sitDown(game, { seats: 2 });
    move(0, "take");
    move(0, "take");
    expect([statuses()[1], actions(1)]).toEqual(["away", ["leave", "topUp"]]);
    expect(typesOf(act(1, "topUp", { amount: 5 }))).toEqual(["toppedUp", "back"]);
  });

  test("throws out a round that made a chip", () => {
    const { match, move } = sitDown(game);
    match.arrange((state) => state.total++);
    expect(() => move(0, "take")).toThrow("chips are out by 1");
  });

  test.each(["sitOut", "leave"])("stops its bots once the last person chose %s", (action) => {
    const { match, act, move, wait } = sitDown(game, { people: 1, bots: 2 });
    wait("bots");
    act(0, action);
    move(0, "take");
    expect(match.state).toMatchObject({ phase: "waiting", round: 1 });
  });

  test("takes up new rules between rounds, where a match with fixed seats keeps its own", () => {
    const { match, move, wait } = sitDown(tiny({ ...rules, version: 2 }, declared), { version: 1 });
    wait("upgrade");
    expect(match.position.version).toBe(1);
    move(0, "take");
    expect(match.state.notes).toEqual([2]);
    expect(match.apply({ type: "upgrade", version: 3 }).code).toBe("stale-turn");

    const fixed = sitDown(tiny({ phases: rules.phases, version: 2 }), { version: 1 }).match;
    expect(fixed.due.map(({ input }) => input.type)).toEqual(["abandon"]);
    expect(fixed.state.notes).toEqual([1]);
  });

  test("makes and loses no chip, whatever people do, and replays to the same position", () => {
    const seen = new Set();
    for (let seed = 0; seed < 20; seed++) {
      const chance = seededChance(seed);
      const match = Match.create(game, { seed, bots: seed % 2, turnSeconds: 5, idleSeconds: 12 });
      const replay = match.fork();
      const ledger = [0, 0, 0, 0];
      for (let count = 0; count < 150 && !match.state.over; count++) {
        const seat = chance.int(4);
        const user = { id: `user ${chance.int(6)}`, name: "", kind: "person" };
        const offered = (type, offers = []) =>
          offers.length > 0
            ? [{ input: { type, seat, id: count, ...randomMove(offers, chance) } }]
            : [];
        const { input, time } = chance.pick([
          { input: { type: "sit", user } },
          ...(count > 5 ? [match.due[0]] : []),
          ...offered("move", match.turn(seat)?.offers),
          ...offered("act", match.actions(seat)),
        ]);
        const step = match.apply(input, { time });
        if (step.code) continue;
        replay.apply(JSON.parse(JSON.stringify(input)), { time });
        seen.add(input.name ?? input.type);
        for (const { seat, amount } of step.payments) ledger[seat] += amount;
        const results = step.payments.filter(({ kind }) => kind === "result");
        expect(results.reduce((sum, { amount }) => sum + amount, 0)).toBe(0);
        expect(ledger).toEqual(match.position.holders.map((holder) => holder?.banked ?? 0));
      }
      match.apply({ type: "abandon" });
      replay.apply({ type: "abandon" });
      expect(match.position.holders.filter((holder) => holder?.banked)).toEqual([]);
      expect(replay.position).toEqual(match.position);
    }
    expect([...seen]).toEqual(
      expect.arrayContaining(["leave", "sitOut", "sitIn", "topUp", "addBot", "timeout", "lapse"]),
    );
  });
});

describe("a game that people join at any time", () => {
  const open = tiny(
    { phases: { play: offering({ pass }) } },
    { seats: { min: 1, max: 3 }, joining: "any-time" },
  );

  test("deals a newcomer in at once", () => {
    expect(sitDown(open).statuses()).toEqual(["playing", "playing", "empty"]);
  });

  test("passes the turn on from someone who leaves, and waits if nobody is left", () => {
    const { match, act, sit } = sitDown(open);
    act(0, "leave");
    expect(match.waiting).toEqual([1]);
    act(1, "leave");
    expect(match.waiting).toEqual([]);
    sit("cy");
    expect(match.waiting).toEqual([0]);
  });
});
