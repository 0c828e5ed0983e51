import { sql } from "kysely";
import { expect, test } from "vitest";
import { theHost } from "../../src/room/host.ts";
import { prune } from "../../src/store/prune.ts";
import { ADMIN_TOKEN } from "../backend/studio.ts";
import { guest } from "../support/guest.ts";
import { testClub, verdict } from "./club.ts";

const heard = [];
let listening = false;
function onEvent(event) {
  if (!listening) throw new Error("The backend is down");
  heard.push(event);
}
const club = await testClub([verdict("duel")], { onEvent, adminToken: ADMIN_TOKEN });
const { admin, clock, get, store } = club;
const run = (text) => sql.raw(text).execute(store.db);

test.each([
  ["results", "ann", "bo"],
  ["onEvent", "cy", "di"],
])("an erasure keeps each listener's own end of a match, with %s last", async (last, ...names) => {
  listening = false;
  await run(`create trigger fault before insert on facedown_rating_changes
    begin select raise(abort, 'no'); end`);
  const id = await club.arrange("duel", names);
  await club.sit("duel", id, names);
  await club.say("duel", id, names[0], "first");
  const result = async () => (await admin.events()).find((it) => it.listener === "results");
  await expect.poll(async () => (await result()).problem).toBeTruthy();
  // PostgreSQL moves a row each time that it changes, so rows can come in either order.
  await run(`update facedown_outbox set rowid = rowid + 1000 where listener = '${last}'`);
  await admin.eraseUser(`user:${names[1]}`);

  await run("drop trigger fault");
  listening = true;
  await clock.advance(5000);
  await expect.poll(() => admin.events()).toEqual([]);
  expect(await get(names[0], "/me/ratings")).toMatchObject([{ played: 1 }]);
  const { data } = heard.findLast(({ type }) => type === "match.ended");
  expect(Object.keys(data)).toEqual(["match", "game", "seats", "result"]);
  expect(data.seats.map(({ name }) => name)).toEqual([names[0], "Former player"]);
});

/** Plays a rated match to its end, while neither the ratings nor the backend can take it. */
async function stuck(names) {
  listening = false;
  await run(`create trigger fault before insert on facedown_rating_changes
    begin select raise(abort, 'no'); end`);
  const id = await club.arrange("duel", names);
  await club.sit("duel", id, names);
  await club.say("duel", id, names[0], "first");
  const failed = async () => (await admin.events()).filter(({ problem }) => problem);
  await expect.poll(async () => (await failed()).map((it) => it.listener)).toContain("results");
  return id;
}

async function deliver() {
  await run("drop trigger fault");
  listening = true;
  await admin.retryEvents();
  await clock.advance(5000);
  await expect.poll(() => admin.events()).toEqual([]);
}

test("pages of undelivered events leave out no listener's copy of an event", async () => {
  await stuck(["eve", "fay"]);
  const named = (rows) => rows.map(({ id, listener }) => `${id} ${listener}`);
  const all = await admin.events();
  expect(new Set(all.map(({ id }) => id)).size).toBeLessThan(all.length);
  const paged = [];
  const headers = { authorization: `Bearer ${ADMIN_TOKEN}` };
  for (let query = "?limit=1"; query; ) {
    const response = await fetch(`${club.url}/admin/events${query}`, { headers });
    paged.push(...(await response.json()));
    query = /<(.*)>/.exec(response.headers.get("link") ?? "")?.[1];
  }
  await deliver();
  expect(named(paged)).toEqual(named(all));
});

test("a match is not pruned until its result has been rated", async () => {
  await stuck(["gus", "hal"]);
  expect((await prune(store, Number.MAX_SAFE_INTEGER)).left).toBe(1);
  await deliver();
  expect(await get("gus", "/me/ratings")).toMatchObject([{ played: 1 }]);
  expect(await prune(store, Number.MAX_SAFE_INTEGER)).toEqual({ deleted: 1, left: 0 });
});

test("a finished match is pruned while a player is still in it, and nothing of it comes back", async () => {
  const id = await club.playRated("duel", ["ida", "jo"]);
  const seen = await (await guest(club.url, "", "ida")).joinById(id, { rejoin: true });
  expect(await prune(store, Number.MAX_SAFE_INTEGER)).toEqual({ deleted: 1, left: 0 });
  expect(await seen.request("chat", "Good game")).toMatchObject({ code: "unavailable" });
  await seen.request("rematch");
  await theHost().runtime.reload(id);
  expect((await club.call("jo", `POST /games/duel/${id}/join`)).body.code).toBe("no-match");
  for (const table of ["inputs", "last_positions", "facedown_chat"]) {
    expect((await run(`select * from ${table} where match = '${id}'`)).rows).toEqual([]);
  }
});
