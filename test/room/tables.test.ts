import { Client } from "facedown/client";
import { gameRoom } from "facedown/server";
import { describe, expect, onTestFinished, test } from "vitest";
import { claiming, giving } from "../bank/games.ts";
import { fleaMarket } from "../engine/flea-market.ts";
import { AddingRoom } from "../recovery/games.ts";
import { isLoaded } from "../recovery/table.ts";
import { testClock } from "../support/clock.ts";
import { guest } from "../support/guest.ts";
import { testServer } from "../support/server.ts";
import { guests } from "./auction.ts";
import { post } from "./wire.ts";

const clock = testClock();
const rooms = [AddingRoom, ...[fleaMarket, claiming, giving].map((game) => gameRoom(game))];
const { url } = await testServer({ rooms, clock });
const idOf = ({ room }) => room.roomId;

describe("a key", () => {
  test("seats all who give it at one private table, and names a new one once that is over", async () => {
    const users = await guests(url, "Ann", "Bo", "Cy", "Di");
    const call = (user, key = "channel 7") => user.joinOrCreate("flea-market", { key });
    const seats = await Promise.all(users.slice(0, 3).map((user) => call(user)));
    const id = idOf(seats[0]);
    expect(seats.map(idOf)).toEqual([id, id, id]);
    expect(await users[0].get(`/games/flea-market/${id}`)).toMatchObject({ private: true });
    await expect(call(users[3])).rejects.toThrow("full");
    expect(idOf(await call(users[3], "channel 8"))).not.toBe(id);
    expect(idOf(await users[3].joinOrCreate("adding", { key: "channel 7" }))).not.toBe(id);

    const back = await call(users[0]);
    expect([idOf(back), back.update.seat]).toEqual([id, seats[0].update.seat]);
    for (const seen of [back, seats[1]]) await seen.act("resign");
    const next = await Promise.all(users.slice(0, 2).map((user) => call(user)));
    expect([idOf(next[0]) === id, idOf(next[0]) === idOf(next[1])]).toEqual([false, true]);
  });

  test("takes no other stake than the caller asked for, and `join` makes no table", async () => {
    const [ann, bo] = await guests(url, "Ann", "Bo");
    await expect(bo.client.join("claiming", { key: "k" })).rejects.toMatchObject({ code: 521 });
    await ann.joinOrCreate("claiming", { key: "k", rules: { stake: 9000 } });
    await expect(bo.joinOrCreate("claiming", { key: "k" })).rejects.toThrow("other rules");
  });
});

test("a table with a host is joined by its code, however that is typed", async () => {
  const [ann, bo, cy] = await guests(url, "Ann", "Bo", "Cy");
  const host = await ann.create("flea-market", { start: "host", private: true });
  const { code, seat } = host.update.host;
  expect([code, seat]).toEqual([expect.stringMatching(/^[A-Z]{6}$/), 0]);
  const typed = `${code.slice(0, 3)}-${code.slice(3)}`.toLowerCase();
  const [removed, third] = [await bo.joinById(code), await cy.joinById(typed)];
  await host.act("remove", { seat: 1 });
  await removed.until(({ update }) => update.seat === null);
  await expect(bo.joinById(code)).rejects.toThrow("removed");
  await host.act("start");
  await third.until(({ state }) => state.round === 1);
  expect([third.update.seat, third.state.seats.map(({ hand }) => hand.length)]).toEqual([
    1,
    [0, 2],
  ]);
  expect(await cy.get("/me/matches")).toMatchObject([{ seat: 1, status: "playing" }]);
});

test.each([
  ["Sam", "Sam", "Sam (2)"],
  ["Sam", "sam.", "sam. (2)"],
  ["Sam", "Sаm", "Sаm (2)"],
  ["Sam", "S\u200bam", "S\u200bam (2)"],
  ["Al", "AI", "AI (2)"],
  ["Sam", "Bot 1", "Bot 1 (2)"],
  ["Sam", "\u3164", "Player"],
  ["Sam", "Pam", "Pam"],
])("beside %j, a player named %j is %j", async (first, second, shown) => {
  const [one, other] = await guests(url, first, second);
  const { state } = await other.joinById(idOf(await one.create("adding")));
  expect(state.seats.map(({ name }) => name)).toEqual([first, shown]);
});

test("a newcomer does not take the name of someone who has left, who keeps it", async () => {
  const [sam, other] = await guests(url, "Sam", "Sam");
  const first = await sam.create("giving");
  await first.act("leave");
  await other.joinById(idOf(first));
  const { state } = await sam.joinById(idOf(first));
  expect(state.seats.map(({ name }) => name)).toEqual(["Sam (2)", "Sam", ""]);
});

test("someone who asks for any table is not seated at one that is paused", async () => {
  const [ann, bo, cy] = await guests(url, "Ann", "Bo", "Cy");
  const seek = (user) => user.joinOrCreate("giving", { turnSeconds: 77 });
  const seats = [await seek(ann), await seek(bo)];
  for (const seen of seats) expect(await seen.act("pause")).toHaveProperty("step");
  expect(idOf(await seek(cy))).not.toBe(idOf(seats[0]));
});

test("a private match against bots waits for its player, who loses no time by it", async () => {
  const ann = await guest(url, "Ann");
  const options = { bots: 1, turnSeconds: 5, bankSeconds: 5 };
  const seen = [
    await ann.create("adding", { ...options, private: true }),
    await ann.create("adding", options),
  ];
  for (const each of seen)
    await each.until(({ update }) => update.turn).then(() => each.room.leave());
  await clock.advance(30_000);
  await expect.poll(() => isLoaded(idOf(seen[0]))).toBe(false);
  const [waited, went] = await Promise.all(seen.map((each) => ann.joinById(idOf(each))));
  await waited.until(({ update }) => update.turn.deadline);
  expect([waited.state.count, waited.update.turn.deadline - clock.now()]).toEqual([0, 10_000]);
  expect(went.state.count).toBeGreaterThan(0);
  await clock.advance(10_000);
  await waited.until(({ state }) => state.count > 0);
});

test("a failed join has a cause and its values", async () => {
  const ann = new Client(url);
  const causeOf = (joining) => joining.catch(({ code, cause, params }) => [code, cause, params]);
  const full = await ann.create("adding", { bots: 1 });
  onTestFinished(() => full.close());
  expect(
    await Promise.all([
      causeOf(ann.create("claiming", { rules: { stake: 10_001 } })),
      causeOf(new Client(url).join("adding", full.id)),
      causeOf(ann.join("adding", "gone")),
      causeOf(ann.create("giving", { buyIn: 5 })),
      causeOf(ann.create("adding", { pace: 11 })),
      causeOf(new Client(url, "forged").create("adding")),
    ]),
  ).toEqual([
    [526, "not-enough-chips", { needed: 10_001, balance: 10_000 }],
    [526, "match-full", {}],
    [522, "no-match", { id: "gone" }],
    [526, "bad-buy-in", { min: 10, max: 10_000 }],
    [526, "bad-option", { field: "pace", problem: expect.any(String) }],
    [525, "bad-token", {}],
  ]);
});

test("Lua's empty tables count as no options and no arguments", async () => {
  const ann = await guest(url, "Ann");
  expect(await post(url, "/matchmake/joinOrCreate/lobby", [])).toMatchObject({ status: 200 });
  expect((await ann.joinById(idOf(await ann.create("adding", [])), [])).update.seat).toBe(0);
  const seen = await ann.create("claiming", { rules: [], bots: 1 });
  await seen.until(({ update }) => update.turn);
  expect(await seen.move("win", [])).toHaveProperty("step");
});

test("someone who has run out of chips gets more, once a day", async () => {
  const [ann, bo] = await guests(url, "Ann", "Bo");
  const refill = () => post(url, "/me/refill", {}, { authorization: `Bearer ${bo.token}` });
  async function lose(stake) {
    const winner = await ann.create("claiming", { rules: { stake } });
    await bo.joinById(idOf(winner));
    expect(await refill()).toMatchObject({ status: 409, code: "no-refill" });
    await (await winner.until(({ update }) => update.turn)).move("win");
  }
  await lose(9900);
  expect((await Promise.all([refill(), refill()])).map(({ status }) => status).sort()).toEqual([
    200, 409,
  ]);
  await lose(1000);
  expect([(await refill()).status, (await bo.get("/me")).balance]).toEqual([409, 0]);
});
