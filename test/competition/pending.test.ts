import { sql } from "kysely";
import { expect, test } from "vitest";
import { testClub, verdict } from "./club.ts";

const heard = [];
let listening = false;
function onEvent(event) {
  if (!listening) throw new Error("The backend is down");
  heard.push(event);
}
const club = await testClub([verdict("duel")], { onEvent });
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
