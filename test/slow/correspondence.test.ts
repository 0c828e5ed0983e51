import { join } from "node:path";
import { gameRoom, serve } from "facedown/server";
import { expect, onTestFinished, test } from "vitest";
import { game as bazaar } from "../../rooms/bazaar/rules.ts";
import { GOODS } from "../../schema/bazaar/goods.ts";
import { Store } from "../../src/store/store.ts";
import { ask } from "../backend/studio.ts";
import { adding } from "../recovery/adding.ts";
import { isLoaded } from "../recovery/table.ts";
import { guests } from "../room/auction.ts";
import { testClock } from "../support/clock.ts";
import { folderWith } from "../support/command.ts";
import { guest, stockClient } from "../support/guest.ts";
import { closeServer } from "../support/server.ts";

const [HOUR, DAY] = [3_600_000, 86_400_000];
const declared = { seats: { min: 2, max: 3 } };
const stake = () => 100;
const first = adding("adding", { declared, stake });
/** From halfway, the count is kept in tens, and whoever takes it past 190 wins. */
const second = adding("adding", {
  ...{ declared, stake, version: 2 },
  migrate: ({ state }) => Object.assign(state, { count: state.count * 10 }),
  onAdd({ state, seat, end }, amount) {
    state.count += 9 * amount;
    if (state.count > 190) end({ winners: [seat] });
  },
});

/** A server whose store lasts, and on which hours can pass while it restarts. */
async function postOffice() {
  const [clock, events] = [testClock(), []];
  const databaseUrl = `sqlite:${join(folderWith(), "test.db")}`;
  const settings = {
    databaseUrl,
    clock,
    port: 0,
    logLevel: "silent",
    onEvent: (event) => events.push(event),
  };
  let server = await serve({ ...settings, rooms: [gameRoom(first)] });
  onTestFinished(() => closeServer(server));
  return {
    clock,
    events,
    url: () => server.url,
    get: async ({ token }, path) => (await ask(server.url, token, `GET ${path}`)).body,
    /** Someone opens the app, does something, and closes it. */
    async visit({ token }, enter, act = () => {}) {
      const seen = await enter(await guest(server.url, "", token));
      await act(seen);
      await seen.room.leave();
      await expect.poll(() => isLoaded(seen.room.roomId)).toBe(false);
      return seen;
    },
    async restartAfter(ms, game = first) {
      await closeServer(server);
      // Clocks stand still while no server runs, so the last one is made to have run until now.
      const store = await Store.open(databaseUrl);
      await store.db
        .updateTable("hosts")
        .set({ seen_at: clock.now() + ms })
        .execute();
      await store.close();
      clock.jump(ms);
      server = await serve({ ...settings, rooms: [gameRoom(game)] });
      await clock.advance(2000);
    },
  };
}

const daily = { seats: 3, turnSeconds: DAY / 1000 };
const seek = (user) => user.joinOrCreate("adding", daily);

test("three people who are never online together play for two weeks, through restarts and new rules", async () => {
  const { url, visit, restartAfter, get, events, clock } = await postOffice();
  const users = await guests(url(), "Ann", "Bo", "Cy");
  const began = clock.now();
  const ids = [];
  for (const user of users) {
    ids.push((await visit(user, seek)).room.roomId);
    if (ids.length < 3) await restartAfter(DAY);
  }
  const [id] = ids;
  expect(ids).toEqual([id, id, id]);

  let summary = await get(users[0], `/games/adding/${id}`);
  for (let day = 0; summary.status !== "over"; day++) {
    const game = day < 6 ? first : second;
    await restartAfter(20 * HOUR, game);
    const lists = await Promise.all(users.map((user) => get(user, "/me/matches")));
    const seat = lists.findIndex(([row]) => row.yourTurn);
    expect(lists.filter(([row]) => row.deadline !== null)).toHaveLength(1);
    expect((lists[seat][0].deadline - clock.now()) / HOUR).toBeLessThan(4);
    // On the fifth day, Bo forgets.
    if (day === 4) await restartAfter(5 * HOUR, game);
    else
      await visit(
        users[seat],
        (user) => user.joinById(id),
        (seen) => seen.move("add", { amount: 1 }),
      );
    if (day !== 4) await restartAfter(HOUR, game);
    summary = await get(users[0], `/games/adding/${id}`);
    expect(summary.seats.map(({ status }) => status)).toEqual(["playing", "playing", "playing"]);
    if (summary.status === "over") await restartAfter(2 * DAY, game);
  }

  expect((clock.now() - began) / DAY).toBeGreaterThan(14);
  expect((await get(users[0], `/games/adding/${id}/replay`)).state.count).toBe(200);
  const balances = await Promise.all(users.map(async (user) => (await get(user, "/me")).balance));
  expect(balances).toEqual([9900, 9900, 10_200]);
  const count = (type) => events.filter((event) => event.type === type).length;
  expect(["match.started", "turn.opened", "turn.due", "match.ended"].map(count)).toEqual([
    1, 12, 12, 1,
  ]);
});

test("a slow table is listed with nobody there, and is refunded when it expires", async () => {
  const { url, visit, restartAfter, get } = await postOffice();
  const [ann] = await guests(url(), "Ann");
  const ids = [(await visit(ann, seek)).room.roomId, (await visit(ann, seek)).room.roomId];
  await restartAfter(9 * DAY);
  const lobby = await stockClient(url(), ann.token).joinOrCreate("lobby");
  lobby.onMessage("*", () => {});
  const tables = await new Promise((resolve) => lobby.onMessage("rooms", resolve));
  await lobby.leave();
  expect([tables.map(({ roomId }) => roomId).sort(), new Set(ids).size]).toEqual([ids.sort(), 2]);
  await restartAfter(DAY);
  await expect.poll(() => get(ann, "/me")).toMatchObject({ balance: 10_000, atTables: 0 });
  expect(ids).not.toContain((await visit(ann, seek)).room.roomId);
});

test("a turn that is answered early brings no reminder, and one's matches come by deadline", async () => {
  const { url, visit, restartAfter, get, events } = await postOffice();
  const [ann, bo] = await guests(url(), "Ann", "Bo");
  const ids = [];
  for (const turnSeconds of [0, 7200, 3 * 86_400, 86_400, 3600]) {
    const { room } = await visit(ann, (user) => user.create("adding", { turnSeconds }));
    ids.push((await visit(bo, (user) => user.joinById(room.roomId))).room.roomId);
  }
  await visit(
    ann,
    (user) => user.joinById(ids[4]),
    (seen) => seen.move("add", { amount: 1 }),
  );
  await visit(
    ann,
    (user) => user.joinById(ids[2]),
    (seen) => seen.act("resign"),
  );
  const paged = [];
  for (let after = ""; paged.length < 5; after = `&after=${paged.at(-1).id}`) {
    paged.push(...(await get(ann, `/me/matches?limit=2${after}`)));
  }
  expect(
    paged.map(({ id, yourTurn, deadline }) => [ids.indexOf(id), yourTurn, deadline !== null]),
  ).toEqual([
    [1, true, true],
    [3, true, true],
    [0, true, false],
    [4, false, false],
    [2, false, false],
  ]);
  await restartAfter(0.9 * HOUR);
  const due = events.filter(({ type }) => type === "turn.due");
  expect(due.map(({ data }) => [data.match, data.seat])).toEqual([[ids[4], 1]]);
});

test("one's matches say which turn is only an answer, and which match is paused", async () => {
  const { url, visit, restartAfter, get } = await postOffice();
  await restartAfter(0, bazaar);
  const [ann, bo, cy] = await guests(url(), "Ann", "Bo", "Cy");
  const terms = { seats: 3, turnSeconds: 86_400, pace: 0 };
  const { room } = await visit(ann, (user) => user.create("bazaar", terms));
  const enter = (user) => user.joinById(room.roomId);
  for (const user of [bo, cy]) await visit(user, enter);
  const listed = async (user) => {
    const [{ yourTurn, optional = false, paused = false }] = await get(user, "/me/matches");
    return { yourTurn, optional, paused };
  };
  expect(await listed(ann)).toEqual({ yourTurn: true, optional: false, paused: false });

  const answering = { yourTurn: true, optional: true, paused: false };
  await visit(ann, enter, async (seen) => {
    const held = GOODS.find((good) => seen.state.seats[0].goods[good] > 0);
    const wanted = GOODS.find((good) => good !== held);
    await seen.move("propose", { give: { [held]: 1 }, want: { [wanted]: 1 } });
    expect(await listed(bo)).toEqual(answering);
  });
  expect(await listed(bo)).toEqual(answering);
  for (const user of [ann, bo, cy]) await visit(user, enter, (seen) => seen.act("pause"));
  expect(await listed(bo)).toEqual({ ...answering, paused: true });
});
