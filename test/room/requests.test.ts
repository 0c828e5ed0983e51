import { describe, expect, test } from "vitest";
import { guest, reach } from "../support/guest.ts";
import { testServer } from "../support/server.ts";
import { AuctionRoom, ClubRoom, startAuction } from "./auction.ts";
import { roomOf } from "./wire.ts";

const { url } = await testServer({ rooms: [AuctionRoom, ClubRoom] });
const names = (offers) => offers.map(({ name }) => name);

describe("update", () => {
  test("the first has the seat, the open turn, the actions and the terms", async () => {
    const { bo, cy } = await startAuction(url);
    expect(bo.updates).toEqual([
      {
        step: 2,
        seat: 1,
        events: expect.arrayContaining([{ type: "sat", seat: 1, name: "Bo" }]),
        waiting: [0, 1],
        turn: {
          id: expect.any(Number),
          offers: [{ name: "bid", args: { amount: { kind: "int", min: 0, max: 9 } } }],
          deadline: null,
        },
        actions: [
          { name: "resign", args: {} },
          { name: "wave", args: {} },
        ],
        now: expect.any(Number),
        terms: expect.objectContaining({
          seats: 2,
          rules: { top: 9, lot: { kind: "vase", age: 1 } },
        }),
      },
    ]);
    expect(cy.update).toMatchObject({ seat: null, turn: null, waiting: [0, 1], actions: [] });
  });

  test("everyone gets one for each step, in order, after that step's patch", async () => {
    const { all, bid } = await startAuction(url);
    await bid();
    const steps = (list) => list.map(({ step }) => step);
    const expected = [
      [1, 2, 3, 4],
      [2, 3, 4],
      [2, 3, 4],
    ];
    expect(all.map(({ updates }) => steps(updates))).toEqual(expected);
    expect(all.map(({ states }) => steps(states))).toEqual(expected);
  });

  test("actions come again only when they change", async () => {
    const { ada, bid, all } = await startAuction(url);
    await bid();
    await reach(all, (await ada.move("stop")).step);
    expect(ada.updates.map(({ actions }) => actions && names(actions))).toEqual([
      ["leave", "addBot"],
      ["resign", "wave"],
      undefined,
      undefined,
      [],
    ]);
  });

  test("another's sealed choice leaves a turn's id alone, and no id is used twice", async () => {
    const { ada, bo, cy, all } = await startAuction(url);
    const ids = [ada.update.turn.id, bo.update.turn.id];
    await reach(all, (await ada.move("bid", { amount: 7 })).step);
    expect(ada.update).toMatchObject({ turn: null, chosen: { name: "bid", args: { amount: 7 } } });
    expect(bo.update).toMatchObject({ turn: { id: ids[1] }, waiting: [1] });
    expect([bo.update.chosen, cy.update.chosen]).toEqual([undefined, undefined]);

    await reach(all, (await bo.move("bid", { amount: 1 })).step);
    expect(ada.update.chosen).toBeUndefined();
    ids.push(ada.update.turn.id);
    await ada.move("boast", { words: ["rare", "old"] });
    ids.push(ada.update.turn.id);
    expect(new Set(ids).size).toBe(4);
    expect(ada.state.banner).toBe("rare old");
  });

  test("a deadline is in epoch milliseconds", async () => {
    const before = Date.now();
    const { ada } = await startAuction(url, { turnSeconds: 600 });
    const { deadline } = ada.update.turn;
    expect(deadline).toBeGreaterThanOrEqual(before + 600_000 - 5);
    expect(deadline).toBeLessThanOrEqual(Date.now() + 600_000 + 5);
    expect(ada.update.deadlines).toEqual([deadline, deadline]);
  });
});

describe("move and act", () => {
  test("the answer comes after the patch and the update", async () => {
    const { ada } = await startAuction(url);
    const { step } = await ada.move("bid", { amount: 1 });
    expect([step, ada.state.step, ada.update.step]).toEqual([3, 3, 3]);
    expect(ada.room.frames.slice(-3).map(([code]) => code)).toEqual([15, 13, 22]);
  });

  test("a double click, or a repeat on a new connection, counts once", async () => {
    const { id, users, ada, bo } = await startAuction(url);
    const move = { turn: ada.update.turn.id, name: "bid", args: { amount: 3 } };
    const wave = { id: "mine", name: "wave", args: {} };
    const twice = (type, request) => Promise.all([0, 1].map(() => ada.request(type, request)));
    expect(await twice("move", move)).toEqual([{ step: 3 }, { step: 3 }]);
    expect(await twice("act", wave)).toEqual([{ step: 4 }, { step: 4 }]);
    await bo.move("bid", { amount: 0 });

    const again = await users[0].joinById(id);
    expect(await again.request("move", move)).toEqual({ step: 3 });
    expect(await again.request("act", wave)).toEqual({ step: 4 });
    expect(again.state).toMatchObject({ step: 5, seats: [{ spent: 3 }, { spent: 0 }] });
  });

  test("sealed moves that are sent in the same instant all count", async () => {
    const { ada, bo, cy } = await startAuction(url);
    const answers = await Promise.all([
      ada.move("bid", { amount: 4 }),
      bo.move("bid", { amount: 5 }),
    ]);
    expect(answers.map(({ step }) => step).sort()).toEqual([3, 4]);
    await reach([cy], 4);
    expect(cy.state.seats.map(({ spent }) => spent)).toEqual([4, 5]);
  });

  const move = (turn, name, args) => ["move", { turn, name, args }];
  test.each([
    ["a spectator's move", "cy", (turn) => move(turn, "pass"), "not-seated"],
    ["a spectator's action", "cy", () => ["act", { id: 1, name: "wave" }], "not-seated"],
    ["another seat's turn", "bo", (turn) => move(turn, "pass"), "not-your-turn"],
    ["a move with no turn open", "bo", () => move(null, "pass"), "not-your-turn"],
    ["a turn that never was", "ada", (turn) => move(turn + 100, "pass"), "stale-turn"],
    ["a move of another phase", "ada", (turn) => move(turn, "bid", { amount: 1 }), "unknown-move"],
    ["a name from a prototype", "ada", (turn) => move(turn, "constructor"), "unknown-move"],
    ["an action not on offer", "ada", () => ["act", { id: 1, name: "sitOut" }], "unknown-move"],
    ["a request of no known type", "ada", () => ["dance", {}], "unknown-move"],
    ["a missing argument", "ada", (turn) => move(turn, "shout", {}), "bad-args"],
    ["a spare argument", "ada", (turn) => move(turn, "pass", { seat: 1 }), "bad-args"],
    ["a fraction", "ada", (turn) => move(turn, "shout", { length: 1.5 }), "bad-args"],
    ["a number as text", "ada", (turn) => move(turn, "shout", { length: "2" }), "bad-args"],
    [
      "a repeated pick",
      "ada",
      (turn) => move(turn, "boast", { words: ["big", "big"] }),
      "bad-args",
    ],
    ["too few picks", "ada", (turn) => move(turn, "boast", { words: [] }), "bad-args"],
    ["no body", "ada", () => ["move"], "bad-args"],
    ["an action with no id", "ada", () => ["act", { name: "wave" }], "bad-args"],
    ["a move that throws", "ada", (turn) => move(turn, "wreck", { part: "move" }), "internal"],
    ["a filter that throws", "ada", (turn) => move(turn, "wreck", { part: "filter" }), "internal"],
    ["an offer that throws", "ada", (turn) => move(turn, "wreck", { part: "actions" }), "internal"],
  ])("%s is refused, changes nothing, and play goes on", async (_, who, request, code) => {
    const table = await startAuction(url);
    await table.bid();
    const { ada, all, id } = table;
    const { position } = roomOf(id).match;

    const refusal = await table[who].request(...request(ada.update.turn.id));
    expect(refusal).toMatchObject({ code, message: expect.stringMatching(/^\S.*\.$/) });
    expect(refusal.message).not.toContain("secret");
    expect(roomOf(id).match.position).toBe(position);

    expect(await ada.move("pass")).toEqual({ step: 5 });
    await reach(all, 5);
    expect(all.map(({ closed }) => closed)).toEqual([undefined, undefined, undefined]);
  });

  test("an answered turn is stale for any other move, and a finished game takes none", async () => {
    const { ada, bo, bid } = await startAuction(url);
    const turn = bo.update.turn.id;
    await bid();
    const other = { turn, name: "bid", args: { amount: 9 } };
    expect(await bo.request("move", other)).toMatchObject({ code: "stale-turn" });
    await ada.move("stop");
    expect(await bo.request("move", other)).toMatchObject({ code: "game-over" });
    expect(await bo.act("wave")).toMatchObject({ code: "game-over" });
  });

  test("a seat's holder who joins to watch sees and does what a spectator does", async () => {
    const { id, users, ada, cy } = await startAuction(url);
    const watching = await users[0].joinById(id, { watch: true });
    expect(watching.state).toEqual(cy.state);
    const move = { turn: ada.update.turn.id, name: "bid", args: { amount: 1 } };
    expect(await watching.request("move", move)).toMatchObject({ code: "not-seated" });
    expect(await ada.request("move", move)).toEqual({ step: 3 });
  });
});

describe("chat", () => {
  test("reaches seats and spectators of that match, under the sender's own name", async () => {
    const { ada, all } = await startAuction(url);
    const elsewhere = await (await guest(url, "Di")).create("auction");
    await ada.request("chat", { text: "Good luck", seat: 1, name: "Bo" });
    for (const seen of all) {
      await seen.until(({ chat }) => chat.length === 1);
      expect(seen.chat).toMatchObject([{ seat: 0, name: "Ada", text: "Good luck" }]);
    }
    await elsewhere.request("chat", "Anyone?");
    expect(elsewhere.chat).toHaveLength(1);
    expect(ada.state.step).toBe(2);
  });

  test.each([
    ["markup", "<img src=x onerror=alert(1)> &amp;", "<img src=x onerror=alert(1)> &amp;"],
    ["line breaks and terminal codes", " a\r\nb\u001b[2Jc ", "a b [2Jc"],
    ["a mark that reverses text", "a\u202eb", "a b"],
    ["other scripts", "こんにちは 👩‍👩‍👧", "こんにちは 👩‍👩‍👧"],
  ])("%s stays one line of text", async (_, text, shown) => {
    const { ada } = await startAuction(url);
    await ada.request("chat", { text });
    expect(ada.chat[0].text).toBe(shown);
  });

  test("anything but text is refused", async () => {
    const { ada } = await startAuction(url);
    for (const message of [undefined, null, 7, {}, { text: ["a"] }, { text: " \n" }]) {
      expect(await ada.request("chat", message)).toMatchObject({ code: "bad-args" });
    }
    expect(ada.chat).toEqual([]);
  });
});
