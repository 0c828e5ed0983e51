import { sql } from "kysely";
import { afterEach, expect, test } from "vitest";
import { audit } from "../../src/replay/audit.ts";
import { voidMatch } from "../../src/runner/hold.ts";
import { ADMIN_TOKEN } from "../backend/studio.ts";
import { testClub, verdict } from "./club.ts";

const game = verdict("duel");
const club = await testClub([game]);
const { admin, call, clock, get, play, settled, sit, store } = club;

const problem = async () => (await audit(store, [game])).problem;
afterEach(async () => expect(await problem()).toBeUndefined());

const entry = async (method, id, name) =>
  (await call(name, `${method} /tournaments/${id}/entry`)).body;
const read = (id) => get(undefined, `/tournaments/${id}`);
const gain = async (name) => (await get(name, "/me")).balance - 10_000;
const lines = async (id) =>
  (await read(id)).standings.map(
    ({ place, name, points, prize }) => `${place} ${name} ${points} ${prize}`,
  );
const openMatches = async (id) =>
  (await read(id)).pairings.filter(({ outcome }) => !outcome).map(({ match }) => match);
/** The name that comes first in the alphabet wins. */
const inOrder = ([first, second]) => (first < second ? "first" : "second");

async function open(names, order) {
  const usual = { game: "duel", name: "Cup", format: "swiss", fee: 100, idleSeconds: 5 };
  const { id } = await admin.createTournament({ ...usual, maxPlayers: names.length, ...order });
  for (const name of names) await entry("POST", id, name);
  return id;
}

/** Waits until a tournament has done what its last result calls for. */
const rested = (id) =>
  settled().then(() =>
    expect
      .poll(async () => (await read(id)).status !== "playing" || (await openMatches(id)).length > 0)
      .toBe(true),
  );

async function playRound(id, result = inOrder) {
  for (const match of await openMatches(id)) await play("duel", match, result);
  await rested(id);
}

async function playOut(id) {
  while ((await read(id)).status === "playing") await playRound(id);
}

test("a Swiss tournament starts when it is full, gives byes, and pays its prizes", async () => {
  const names = ["a1", "a2", "a3", "a4", "a5"];
  const id = await open(names, { added: 501, prizes: [70, 30] });
  expect(await read(id)).toMatchObject({ status: "playing", round: 1, rounds: 3, pool: 1001 });
  expect(await get("a1", "/me")).toMatchObject({ balance: 9900, atTables: 100 });
  expect((await entry("POST", id, "late")).code).toBe("entry-closed");
  const [match] = await openMatches(id);
  const { seats, tournament } = await admin.match(match);
  expect([tournament, (await entry("GET", id, seats[0].user.slice(5))).match]).toEqual([id, match]);
  await playOut(id);
  const { standings, pairings } = await read(id);
  expect(standings[0]).toMatchObject({ name: "a1", place: 1, points: 3, prize: 701 });
  expect(JSON.stringify(standings)).not.toContain("user:");
  expect(new Set(pairings.filter(({ second }) => !second).map(({ first }) => first)).size).toBe(3);
  for (const { name, prize } of standings) expect(await gain(name)).toBe(prize - 100);
  const played = await Promise.all(
    names.map(async (it) => (await get(it, "/me/ratings"))[0].played),
  );
  expect(played.sort()).toEqual([2, 2, 2, 3, 3]);
});

test("a knockout seeds by rating, and plays a draw again until the better seed goes through", async () => {
  await club.playRated("duel", ["k1", "k3"]);
  const id = await open(["k3", "k2", "k1"], { format: "knockout", prizes: [60, 30, 10] });
  for (let leg = 1; leg <= 3; leg++) await playRound(id, "draw");
  await playRound(id, (names) => (names[0] === "k2" ? "first" : "second"));
  const { pairings, standings } = await read(id);
  expect(pairings.map((it) => `${it.round}: ${it.first}-${it.second} ${it.outcome}`)).toEqual([
    "1: 1-null first",
    "1: 2-3 draw",
    "1: 3-2 draw",
    "1: 2-3 draw",
    "2: 1-2 second",
  ]);
  expect(standings.map(({ name, status, prize }) => `${name} ${status} ${prize}`)).toEqual([
    "k2 in 180",
    "k1 eliminated 90",
    "k3 eliminated 30",
  ]);
});

test("a finalist whose opponent withdraws wins without playing", async () => {
  const id = await open(["q1", "q2", "q3"], { format: "knockout" });
  const [bye, winner] = (await read(id)).standings.map(({ name }) => name);
  await entry("DELETE", id, winner);
  await playRound(id, "first");
  expect((await lines(id))[0]).toBe(`1 ${bye} 2 300`);
});

test("a fee is taken once, and comes back on withdrawing or when too few have come", async () => {
  const id = await open(["w1", "w1", "w2"], { startsAt: clock.now() + 2000, minPlayers: 2 });
  expect([await gain("w1"), (await read(id)).players]).toEqual([-100, 2]);
  expect((await entry("DELETE", id, "w2")).status).toBe("out");
  expect(await gain("w2")).toBe(0);
  await expect(admin.startTournament(id)).rejects.toThrow("It needs 2 players, and has 1.");
  await clock.advance(3000);
  expect([(await read(id)).status, await gain("w1")]).toEqual(["cancelled", 0]);
  const dear = await open([], { maxPlayers: 2, fee: 10_001 });
  expect((await entry("POST", dear, "w1")).code).toBe("not-enough-chips");
});

test("one starts at its time or when an operator says, and can be called off in play", async () => {
  const timed = await open(["s1", "s2"], { startsAt: clock.now() + 2000 });
  const early = await open(["s1", "s2"], { maxPlayers: 8 });
  expect((await read(timed)).status).toBe("open");
  await clock.advance(3000);
  await call(ADMIN_TOKEN, `POST /admin/tournaments/${early}/start`);
  const playing = await get(undefined, "/tournaments?status=playing&game=duel");
  expect(playing.map(({ id }) => id).sort()).toEqual([early, timed].sort());
  for (const id of [timed, early, early])
    await call(ADMIN_TOKEN, `DELETE /admin/tournaments/${id}`);
  await playRound(early);
  expect([(await read(early)).status, await gain("s1"), await gain("s2")]).toEqual([
    "cancelled",
    0,
    0,
  ]);
  expect((await admin.log())[0]).toMatchObject({ action: "cancelTournament", target: early });
});

test("whoever misses a match loses it unrated, and is not paired until they return", async () => {
  const id = await open(["n1", "n2", "n3", "n4"], { rounds: 3 });
  const [missed, played] = await openMatches(id);
  const [absent, present] = (await admin.match(missed)).seats.map(({ user }) => user.slice(5));
  await play("duel", played, inOrder);
  await sit("duel", missed, [present]);
  await clock.advance(6000);
  await rested(id);
  expect((await read(id)).pairings[0]).toMatchObject({ outcome: "second", played: false });
  expect(await get(absent, "/me/ratings")).toEqual([]);
  expect(await entry("GET", id, absent)).toMatchObject({
    round: 2,
    status: "withdrawn",
    match: null,
  });
  await entry("POST", id, absent);
  await playRound(id);
  expect(await entry("GET", id, absent)).toMatchObject({ round: 3, match: expect.any(String) });
  await playOut(id);
});

test.each(["swiss", "knockout"])("if nobody comes to a %s, the fees go back", async (format) => {
  const id = await open(["z1", "z2", "z3"], { format, added: 500 });
  await expect
    .poll(() => clock.advance(2000).then(async () => (await read(id)).status), { interval: 1 })
    .toBe("cancelled");
  expect(await Promise.all(["z1", "z2", "z3"].map(gain))).toEqual([0, 0, 0]);
});

test("a banned player forfeits at once, and wins nothing", async () => {
  const other = await open(["b1"], { maxPlayers: 2 });
  const id = await open(["b1", "b2", "b3", "b4"], { prizes: [40, 30, 20, 10] });
  await playRound(id);
  const { match } = await entry("GET", id, "b1");
  await sit(
    "duel",
    match,
    (await admin.match(match)).seats.map(({ user }) => user.slice(5)),
  );
  await admin.ban("user:b1");
  await settled();
  expect((await admin.match(match)).result.reason).toBe("forfeited");
  await playOut(id);
  expect((await lines(id)).at(-1)).toBe("4 b1 1 0");
  expect([(await read(other)).players, (await admin.user("user:b1")).balance]).toEqual([0, 9900]);
});

test("an erased player's name is in no table, and the tournament ends without them", async () => {
  const { token } = (
    await call(undefined, "POST /auth/anonymous", { options: { name: "Yolanda" } })
  ).body;
  await call(token, "POST /queues/duel");
  const id = await open([token, "e2"], { format: "knockout" });
  await sit("duel", (await openMatches(id))[0], [token, "e2"]);
  expect((await get(token, "/me/export")).tournaments).toMatchObject([
    { tournament: id, name: "Yolanda" },
  ]);
  await call(token, "DELETE /me");
  await rested(id);
  expect(await lines(id)).toEqual(["1 e2 1 200", "2 Former player 0 0"]);
  for (const { name } of await store.db.introspection.getTables()) {
    const { rows } = await sql`select * from ${sql.table(name)}`.execute(store.db);
    expect(JSON.stringify(rows), name).not.toContain("Yolanda");
  }
});

test("a void match is an unrated draw, so its tournament goes on", async () => {
  const id = await open(["v1", "v2"], { format: "knockout" });
  const [match] = await openMatches(id);
  const hold = JSON.stringify({ since: 0, problem: "it does not replay", hosts: [] });
  await store.db.updateTable("matches").set({ hold }).where("id", "=", match).execute();
  await voidMatch(store, match);
  await clock.advance(1000);
  await rested(id);
  expect((await read(id)).pairings).toMatchObject([{ outcome: "draw", played: false }, { leg: 2 }]);
  expect(await get("v1", "/me/ratings")).toEqual([]);
  await playOut(id);
});

test("the audit notices a prize or an entry that the ledger does not have", async () => {
  const id = await open(["u1", "u2"]);
  const entrants = store.db.updateTable("facedown_entrants").where("tournament", "=", id);
  await entrants.set({ user: "user:u3" }).where("user", "=", "user:u2").execute();
  expect(await problem()).toContain('"user:u3" by -100 and hold 100, but the ledger has 0 and 0');
  await entrants.set({ user: "user:u2" }).where("user", "=", "user:u3").execute();
  await playOut(id);
  await entrants.set({ prize: 201 }).where("user", "=", "user:u1").execute();
  expect(await problem()).toContain('"user:u1" by 101 and hold 0, but the ledger has 100');
  await entrants.set({ prize: 200 }).where("user", "=", "user:u1").execute();
});

test("a key makes one tournament, and a wrong order names its field", async () => {
  const make = async (more) => {
    const order = { game: "duel", name: "Cup", format: "swiss", ...more };
    return (await call(ADMIN_TOKEN, "POST /admin/tournaments", order)).body;
  };
  expect(await make({ key: "once" })).toEqual({ id: (await make({ key: "once" })).id });
  const wrong = { prizes: [50], fee: -1, startsAt: 5, turnSeconds: 0, bots: 1, seats: 3 };
  for (const [field, value] of Object.entries({
    ...wrong,
    minPlayers: 65,
    name: "a\nb",
    colour: 1,
  })) {
    expect((await make({ [field]: value })).params?.field).toBe(field);
  }
  expect((await call("a1", "POST /admin/tournaments", {})).status).toBe(401);
});
