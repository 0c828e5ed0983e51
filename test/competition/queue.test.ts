import { Client } from "facedown/client";
import { expect, onTestFinished, test, vi } from "vitest";
import { queueTermsOf } from "../../src/competition/terms.ts";
import { guessing } from "../testing/counter.ts";
import { testClub, verdict } from "./club.ts";

const games = [verdict("duel"), verdict("trio"), verdict("dear", { stake: () => 20_000 })];
const club = await testClub([...games, verdict("off"), guessing(() => {})], {
  rated: { duel: { idleSeconds: 5 }, trio: { seats: 3, turnSeconds: 30 }, off: false },
});
const { admin, call, clock, get, play, playRated, settled, store, url } = club;

const enter = async (...names) => {
  for (const name of names) await call(name, "POST /queues/duel");
};
const ticket = (name) => get(name, "/queues/duel");
const hasTicket = async (name) => {
  const rows = await store.db.selectFrom("facedown_tickets").select("user").execute();
  return rows.some(({ user }) => user === `user:${name}`);
};

test("joinOrCreate and HTTP meet in one rated match, which nobody else can take", async () => {
  const client = new Client(url, "ann");
  const joining = client.joinOrCreate("duel", { rated: true });
  await enter("bob");
  const waiting = get("bob", "/queues/duel?wait=30");
  await expect.poll(() => hasTicket("ann")).toBe(true);
  await clock.advance(1000);
  const session = await joining;
  onTestFinished(() => session.close());
  expect(await waiting).toEqual({ status: "paired", match: session.id });
  expect(session.terms).toMatchObject({ rated: true, turnSeconds: 60, bots: 0 });
  expect((await call("eve", `POST /games/duel/${session.id}/join`)).body.code).toBe("seats-kept");
  // While it lasts, there is no second match and no way out through the queue.
  for (const method of ["POST", "DELETE"]) {
    expect((await call("bob", `${method} /queues/duel`)).body.match).toBe(session.id);
  }
  await club.sit("duel", session.id, ["bob"]);
  const { actions } = await get("bob", `/games/duel/${session.id}/turn`);
  expect(actions.map(({ name }) => name)).toEqual(["resign"]);
  await play("duel", session.id, "first");
  expect(await ticket("bob")).toEqual({ status: "out", match: null });
  expect(await get("bob", "/me/ratings")).toMatchObject([{ played: 1 }]);
});

test("it pairs by skill and not by order, and reaches further with waiting", async () => {
  await playRated("duel", ["strong1", "weak1"]);
  await playRated("duel", ["strong2", "weak2"]);
  await enter("strong1", "weak1", "strong2");
  await clock.advance(1000);
  const { match } = await ticket("strong1");
  expect([match, (await ticket("strong2")).match]).toEqual([expect.any(String), match]);
  await play("duel", match, "draw");
  await enter("strong1");
  await clock.advance(6000);
  expect(await Promise.all(["strong1", "weak1"].map(ticket))).toMatchObject([
    { match: null },
    { match: null },
  ]);
  await clock.advance(4000);
  await play("duel", (await ticket("weak1")).match, "draw");
});

test("a ticket can be cancelled, lapses if nobody asks for it, and goes with a ban", async () => {
  const finding = call("leaves", "POST /games/duel/find", { rated: true });
  await expect.poll(() => hasTicket("leaves")).toBe(true);
  expect((await call("leaves", "DELETE /queues/duel")).body.status).toBe("out");
  await enter("banned");
  await admin.ban("user:banned");
  await enter("silent");
  await clock.advance(12_000);
  expect((await finding).body.code).toBe("no-opponent");
  await enter("last");
  await clock.advance(1000);
  expect([(await ticket("silent")).status, (await ticket("last")).status]).toEqual([
    "out",
    "waiting",
  ]);
  await call("last", "DELETE /queues/duel");
});

test("a caller who hangs up leaves the queue", async () => {
  const hangUp = new AbortController();
  const headers = { authorization: "Bearer rude" };
  const asked = { method: "POST", headers, body: '{"rated":true}', signal: hangUp.signal };
  fetch(`${url}/matchmake/joinOrCreate/duel`, asked).catch(() => {});
  await expect.poll(() => hasTicket("rude")).toBe(true);
  hangUp.abort();
  await expect
    .poll(() => clock.advance(100).then(() => hasTicket("rude")), { interval: 1 })
    .toBe(false);
});

test("an opponent who never comes costs no rating, and frees the other to look again", async () => {
  await enter("comes", "never");
  await clock.advance(1000);
  await club.sit("duel", (await ticket("comes")).match, ["comes"]);
  await clock.advance(6000);
  await settled();
  expect([(await ticket("comes")).status, await get("comes", "/me/ratings")]).toEqual(["out", []]);
});

test("two who have met three times in a day are not paired again", async () => {
  for (let met = 0; met < 3; met++) await playRated("duel", ["feeds", "fed"], "draw");
  await enter("feeds", "fed");
  await clock.advance(3000);
  expect((await ticket("fed")).status).toBe("waiting");
  for (const name of ["feeds", "fed"]) await call(name, "DELETE /queues/duel");
});

test("the tickets are read only while someone waits", async () => {
  const reading = vi.spyOn(store.db, "selectFrom");
  onTestFinished(() => reading.mockRestore());
  async function readsInABeat() {
    reading.mockClear();
    await clock.advance(1000);
    return reading.mock.calls.flat().includes("facedown_tickets");
  }
  await enter("alone");
  expect([await readsInABeat(), await readsInABeat()]).toEqual([true, true]);
  await call("alone", "DELETE /queues/duel");
  expect([await readsInABeat(), await readsInABeat()]).toEqual([true, false]);
});

test("a studio sets each queue's terms", async () => {
  for (const name of ["p1", "p2", "p3"]) await call(name, "POST /queues/trio");
  await clock.advance(1000);
  const { terms } = await admin.match((await get("p3", "/queues/trio")).match);
  expect(terms).toMatchObject({ seats: 3, turnSeconds: 30 });
  const listed = (await get(undefined, "/games")).map(({ rated }) => rated?.seats);
  expect(listed).toEqual([2, 3, 2, undefined, undefined]);
  const hosted = new Map([["duel", { game: games[0] }]]);
  expect(() => queueTermsOf(hosted, { duel: { turnSeconds: 0 } })).toThrow(
    /rated.duel: turnSeconds/,
  );
  expect(() => queueTermsOf(hosted, { dual: {} })).toThrow(/rated.dual/);
});

test.each([
  ["/games/duel", {}, "bad-option"],
  ["/games/duel/find", { private: true }, "bad-option"],
  ["/games/duel/find", { key: "ours" }, "bad-option"],
  ["/games/duel/find", { bots: 1 }, "bad-option"],
  ["/games/duel/find", { turnSeconds: 61.37 }, "bad-option"],
  ["/games/duel/find", { watch: true }, "bad-option"],
  ["/games/off/find", {}, "not-rated"],
  ["/queues/guessing", {}, "not-rated"],
  ["/queues/dear", {}, "not-enough-chips"],
])("POST %s with %o gets no rated match", async (path, options, code) => {
  expect((await call("farmer", `POST ${path}`, { rated: true, ...options })).body.code).toBe(code);
});
