import { describe, expect, onTestFinished, test, vi } from "vitest";
import { theHost } from "../../src/room/host.ts";
import { testClock } from "../support/clock.ts";
import { guest, reach } from "../support/guest.ts";
import { testServer } from "../support/server.ts";
import { AuctionRoom, ClubRoom, guests, startAuction } from "./auction.ts";
import { reserve, roomOf } from "./wire.ts";

const clock = testClock();
const { url } = await testServer({ rooms: [AuctionRoom, ClubRoom], clock });
const crowd = (size) => guests(url, ...Array.from({ length: size }, (_, at) => `Guest ${at}`));
const idOf = ({ room }) => room.roomId;
const refusalOf = (joining) => joining.then(idOf, ({ code, message }) => ({ code, message }));

describe("joinOrCreate", () => {
  test.each([2, 3])("many at once fill matches of %i exactly", async (seats) => {
    const users = await crowd(24);
    const joined = await Promise.all(users.map((user) => user.joinOrCreate("auction", { seats })));
    const seatsIn = (id) => joined.filter((seen) => idOf(seen) === id).map((s) => s.update.seat);
    expect([...new Set(joined.map(idOf))].map((id) => seatsIn(id).sort())).toEqual(
      Array(24 / seats).fill([0, 1, 2].slice(0, seats)),
    );
  });

  test.each([
    ["no rules and the defaults", undefined, { top: 9, lot: { age: 1 } }, true],
    [
      "keys in another order",
      { top: 3, lot: { age: 2, kind: "rug" } },
      { lot: { kind: "rug", age: 2 }, top: 3 },
      true,
    ],
    ["another value", { top: 3 }, { top: 4 }, false],
    ["another nested value", {}, { lot: { age: 5 } }, false],
  ])("rules are compared after defaults: %s", async (_, first, second, meet) => {
    const [ada, bo] = await crowd(2);
    const one = await ada.joinOrCreate("auction", { rules: first });
    const other = await bo.joinOrCreate("auction", { rules: second });
    expect(idOf(one) === idOf(other)).toBe(meet);
  });

  test.each([
    [{}, { turnSeconds: 0 }],
    [{}, { turnSeconds: 500 }],
    [{ spectatorDelay: 600 }, { spectatorDelay: 0 }],
    [{ spectatorDelay: 0 }, { spectatorDelay: 5 }],
    [{}, { pace: 0 }],
    [{}, { idleSeconds: 5 }],
    [{}, { seats: 3 }],
    [{ seats: 4 }, { bots: 1 }],
  ])("%j is not seated at a table with %j, and the same options are", async (asked, differing) => {
    const [ada, bo, cy] = await crowd(3);
    const rules = { top: 100 + JSON.stringify([asked, differing]).length };
    const options = {
      rules,
      turnSeconds: 60,
      bankSeconds: 120 * (differing.turnSeconds !== 0),
      ...asked,
      ...differing,
    };
    const created = await ada.create("auction", options);
    expect(idOf(await bo.joinOrCreate("auction", { rules, ...asked }))).not.toBe(idOf(created));
    expect(idOf(await cy.joinOrCreate("auction", options))).toBe(idOf(created));
  });

  test("gives strangers a clock, unless they ask for none", async () => {
    const [ada, bo] = await crowd(2);
    expect((await ada.joinOrCreate("auction")).update.terms.turnSeconds).toBe(60);
    expect((await bo.joinOrCreate("auction", { turnSeconds: 0 })).update.terms.turnSeconds).toBe(0);
  });

  test("passes over a private match, which its id still opens", async () => {
    const [ada, bo] = await crowd(2);
    const hidden = await ada.create("auction", { private: true });
    expect(idOf(await bo.joinOrCreate("auction"))).not.toBe(idOf(hidden));
    expect((await bo.joinById(idOf(hidden))).update.seat).toBe(1);
  });

  test("never pairs a user with themselves", async () => {
    const [ada] = await crowd(1);
    const [one, other] = await Promise.all([0, 1].map(() => ada.joinOrCreate("auction")));
    expect(idOf(one)).not.toBe(idOf(other));
    expect([one.closed, other.closed]).toEqual([undefined, undefined]);
  });

  test("passes over a match whose creator has gone, until they are back", async () => {
    const [ada, bo, cy] = await crowd(3);
    const left = await ada.joinOrCreate("auction");
    await cy.joinById(idOf(left), { watch: true });
    await left.room.leave();
    await expect(bo.client.join("auction")).rejects.toMatchObject({ code: 521 });
    await ada.joinById(idOf(left));
    expect(idOf(await bo.joinOrCreate("auction"))).toBe(idOf(left));
  });
});

describe("seats", () => {
  test("are taken in order, and the match starts when they are full", async () => {
    const [ada, bo, cy] = await guests(url, "Ada", "Bo", "Cy");
    const first = await ada.create("auction", { seats: 3 });
    const second = await bo.joinById(idOf(first));
    expect(second.state).toMatchObject({ phase: "waiting", round: 0, step: 2, over: false });
    expect(second.state.seats).toMatchObject([
      { name: "Ada", status: "waiting", connected: true },
      { name: "Bo", status: "waiting", connected: true },
      { name: "", status: "empty", connected: false },
    ]);
    const third = await cy.joinById(idOf(first));
    expect(third.state).toMatchObject({ phase: "bid", round: 1 });
    expect([first, second, third].map(({ update }) => update.seat)).toEqual([0, 1, 2]);
    expect(first.room.name).toBe("auction");
  });

  test("a table starts when it has enough, and deals a newcomer into the next round", async () => {
    const { id, ada, bid } = await startAuction(url, { seats: 4, pace: 0 }, "club");
    const di = await (await guest(url, "Di")).joinById(id);
    expect(di.update).toMatchObject({ seat: 2, turn: null, waiting: [0, 1] });
    await bid();
    await reach([di], (await ada.move("pass")).step);
    await di.until(({ update }) => update.turn);
    expect(di.state.round).toBe(2);
  });

  test("bots fill the seats after the creator's, and a match of bots is watched", async () => {
    const [ada] = await crowd(1);
    const playing = await ada.create("auction", { seats: 3, bots: 2, pace: 0 });
    await playing.until(({ update }) => update.turn && update.waiting.length === 1);
    expect(playing.state.seats.map(({ kind }) => kind)).toEqual(["person", "bot", "bot"]);
    expect((await ada.create("auction", { bots: 2 })).update.seat).toBeNull();
  });

  test("of many who ask for the last seat one gets it, and the others are told why", async () => {
    const [ada, ...rivals] = await crowd(9);
    const id = idOf(await ada.create("auction"));
    const outcomes = await Promise.all(rivals.map((rival) => refusalOf(rival.joinById(id))));
    const full = { code: 526, message: expect.stringContaining("The match is full") };
    expect(outcomes.filter((outcome) => outcome !== id)).toEqual(Array(7).fill(full));
  });

  test.each([
    ["keeps up", 1, 15],
    ["is slow to accept connections", 12, 60],
  ])(
    "a server that %s (%i ms a turn) holds a reserved seat for %i s",
    async (_, turnMs, seconds) => {
      const { lag } = theHost();
      const sample = vi.spyOn(lag, "sample").mockResolvedValue();
      onTestFinished(() => sample.mockRestore());
      for (let turn = 0; turn < 5; turn++) lag.record(turnMs);
      const [ada, bo] = await crowd(2);
      const id = idOf(await ada.create("auction"));
      expect(await reserve(url, "joinById", id)).toMatchObject({ status: 200 });
      expect(roomOf(id).seatReservationTimeout).toBe(seconds);

      await clock.advance(seconds * 1000 - 1);
      await expect(bo.joinById(id)).rejects.toThrow("full");
      await clock.advance(1);
      expect((await bo.joinById(id)).update.seat).toBe(1);
    },
  );

  test("a finished match takes its players back and spectators in, after it is unloaded", async () => {
    const { id, users, ada, all, bid } = await startAuction(url);
    await bid();
    await ada.move("stop");
    await Promise.all(all.map(({ room }) => room.leave()));
    await expect.poll(() => roomOf(id)).toBeUndefined();

    await expect(users[2].joinById(id)).rejects.toThrow("The game is over");
    const back = await Promise.all(users.map((user, at) => user.joinById(id, { watch: at === 2 })));
    expect(back.map(({ update, state }) => [update.seat, state.over])).toEqual([
      [0, true],
      [1, true],
      [null, true],
    ]);
  });
});

describe("a refused join names its cause", () => {
  test.each([
    [{ seats: 9 }, "seats:"],
    [{ seats: "2" }, "seats:"],
    [{ bots: 3 }, "bots:"],
    [{ bots: -1 }, "bots:"],
    [{ pace: -1 }, "pace:"],
    [{ turnSeconds: "soon" }, "turnSeconds:"],
    [{ bankSeconds: 5 }, "bankSeconds:"],
    [{ private: "yes" }, "private:"],
    [{ level: "genius" }, "level:"],
    [{ rules: 5 }, "rules:"],
    [{ rules: { top: 0 } }, "rules.top:"],
    [{ rules: { lot: { age: "old" } } }, "rules.lot.age:"],
    [{ rules: { tpo: 3 } }, "rules.tpo: no such option"],
    [{ seed: 1 }, "seed: no such option"],
    [{ rig: {} }, "rig: no such option"],
    [{ facedown: { load: "0" } }, "facedown: no such option"],
    [[1], "options:"],
  ])("create with %j", async (options, cause) => {
    const [ada] = await crowd(1);
    const refusal = { code: 526, message: expect.stringContaining(cause) };
    expect(await refusalOf(ada.create("auction", options))).toEqual(refusal);
    expect(await refusalOf(ada.joinOrCreate("auction", options))).toEqual(refusal);
    expect(await ada.get("/me/matches")).toEqual([]);
  });

  test("a game, a match or a join option that does not exist", async () => {
    const [ada] = await crowd(1);
    const naming = (code, word) => ({ code, message: expect.stringContaining(word) });
    expect(await refusalOf(ada.create("chess"))).toEqual(naming(520, "chess"));
    expect(await refusalOf(ada.joinById("nowhere"))).toEqual(naming(522, "nowhere"));
    const id = idOf(await ada.create("auction"));
    expect(await refusalOf(ada.joinById(id, { seat: 1 }))).toEqual(naming(526, "seat:"));
  });
});
