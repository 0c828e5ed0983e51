import { sql } from "kysely";
import { rate, rating } from "openskill";
import { expect, test } from "vitest";
import { resultsListener } from "../../src/competition/results.ts";
import { theHost } from "../../src/room/host.ts";
import { testClub, verdict } from "./club.ts";

const club = await testClub([verdict("duel"), verdict("ladder"), verdict("quiet")]);
const { admin, arrange, call, clock, get, playRated, say, settled, sit, store } = club;

const own = async (name) => (await get(name, "/me/ratings"))[0];
const rounded = ({ mu, sigma }) => [mu.toFixed(3), sigma.toFixed(3)];
const board = async (game, name) =>
  (await get(name, `/leaderboards/${game}`)).map(
    (row) => `${row.rank} ${row.name}${row.you ? "*" : ""}`,
  );

test("a first rated match gives the library's ratings, at once", async () => {
  const match = await playRated("duel", ["ann", "bob"]);
  expect(rounded(await own("ann"))).toEqual(["27.635", "8.066"]);
  expect(rounded(await own("bob"))).toEqual(["22.365", "8.066"]);
  const { game, ...row } = await own("ann");
  expect([game, row]).toMatchObject([
    "duel",
    { rank: 1, rating: 3.44, played: 1, provisional: true },
  ]);
  expect((await get(undefined, "/leaderboards/duel"))[0]).toEqual(row);
  expect(await get("bob", `/me/ratings/duel?match=${match}`)).toMatchObject([
    { number: 1, match, outcome: "loss", rating: -1.83, change: -1.83 },
  ]);
});

test("draws, teams and free-for-alls are rated as such", async () => {
  const fresh = rating();
  const mus = (names) => Promise.all(names.map(async (name) => (await own(name)).mu));
  await playRated("duel", ["d1", "d2"], "draw");
  expect(await get("d1", "/me/ratings/duel")).toMatchObject([{ mu: 25, outcome: "draw" }]);
  await playRated("duel", ["t1", "t2", "t3", "t4"], "evens");
  const [[won], [lost]] = rate([0, 1].map(() => [fresh, fresh]));
  expect(await mus(["t1", "t2", "t3", "t4"])).toEqual([won.mu, lost.mu, won.mu, lost.mu]);
  await playRated("duel", ["f1", "f2", "f3"], "second");
  const three = rate([[fresh], [fresh], [fresh]], { rank: [1, 0, 1] });
  expect(await mus(["f1", "f2", "f3"])).toEqual(three.map(([{ mu }]) => mu));
});

test("a forfeit is a loss, and a match that never starts counts for nobody", async () => {
  const played = await arrange("duel", ["gone", "stays"]);
  await sit("duel", played, ["gone", "stays"]);
  await admin.kick(played, 0);
  const unplayed = await arrange("duel", ["early", "late"], { idleSeconds: 5 });
  await sit("duel", unplayed, ["early"]);
  await clock.advance(4000);
  // Sitting down again does not put the end off.
  await call("early", `POST /games/duel/${unplayed}/act`, { id: 1, name: "leave" });
  await sit("duel", unplayed, ["early"]);
  await clock.advance(2000);
  await settled();
  expect((await admin.match(unplayed)).result.reason).toBe("abandoned");
  expect(await get("gone", "/me/ratings/duel")).toMatchObject([{ outcome: "loss" }]);
  expect(await get("early", "/me/ratings")).toEqual([]);
});

test("a seat of a rated match stays closed to strangers once its player is removed", async () => {
  const id = await arrange("duel", ["one", "two"]);
  await sit("duel", id, ["one"]);
  await admin.kick(id, 0);
  expect((await call("friend", `POST /games/duel/${id}/join`)).body.code).toBe("seats-kept");
});

test("a rematch and an unrated match store no result, and change no rating", async () => {
  const first = await playRated("quiet", ["r1", "r2"]);
  const run = (text) => sql.raw(text).execute(store.db);
  await run(
    "create trigger no before insert on facedown_outbox begin select raise(abort, 'no'); end",
  );
  const { id } = (await call("r1", `POST /games/quiet/${first}/rematch`)).body;
  await sit("quiet", id, ["r1", "r2"]);
  await say("quiet", id, "r2", "first");
  await run("drop trigger no");
  expect(await own("r2")).toMatchObject({ played: 1, rank: 2 });
});

test("a result whose transaction fails is kept whole, and counts once however often it comes", async () => {
  const run = (text) => sql.raw(text).execute(store.db);
  await run(`create trigger fault before insert on facedown_rating_changes
    when new.user = 'user:o2' begin select raise(abort, 'no'); end`);
  const id = await arrange("duel", ["o1", "o2"]);
  await sit("duel", id, ["o1", "o2"]);
  await say("duel", id, "o1", "first");
  const read = () => store.db.selectFrom("facedown_outbox").selectAll().executeTakeFirst();
  await expect.poll(async () => (await read()).problem).toBeTruthy();
  expect(await get("o1", "/me/ratings")).toEqual([]);
  await run("drop trigger fault");
  const [pending, listener] = [await read(), resultsListener(theHost().runtime)];
  await clock.advance(2000);
  await settled();
  await listener(pending);
  expect([(await own("o1")).played, (await own("o2")).played]).toEqual([1, 1]);
});

test("a leaderboard is paged with shared ranks, and leaves out the banned and the erased", async () => {
  for (const names of ["a b", "c d", "e f", "Zelda g", "Zelda h"])
    await playRated("ladder", names.split(" "));
  const whole = await get("a", "/leaderboards/ladder");
  expect(whole.map(({ rank }) => rank)).toEqual([1, 2, 2, 2, 5, 6, 6, 6, 6]);
  const paged = [];
  for (let query = "?limit=2"; query; ) {
    const response = await fetch(`${club.url}/leaderboards/ladder${query}`, {
      headers: { authorization: "Bearer a" },
    });
    paged.push(...(await response.json()));
    query = /<(.*)>/.exec(response.headers.get("link") ?? "")?.[1];
  }
  expect(paged).toEqual(whole);
  expect(await board("ladder", "a")).toContain("2 a*");
  expect(await own("g")).toMatchObject({ rank: 6 });

  await admin.ban("user:Zelda");
  await admin.ban("user:Zelda");
  expect(await board("ladder")).not.toContain("1 Zelda");
  expect(await own("a")).toMatchObject({ rank: 1 });
  await admin.ban("user:Zelda", false);
  expect([(await board("ladder"))[0], (await own("a")).rank]).toEqual(["1 Zelda", 2]);

  expect((await get("Zelda", "/me/export")).ratings).toMatchObject([
    { game: "ladder", history: [{ number: 2 }, { number: 1 }] },
  ]);
  await admin.eraseUser("user:Zelda");
  expect([(await board("ladder")).length, (await own("a")).rank]).toEqual([8, 1]);
  expect((await admin.exportUser("user:Zelda")).ratings).toEqual([]);
});

test("a player who is erased or banned in the middle of a match is not listed after it", async () => {
  const names = ["x1", "Erased", "Banned", "x2"];
  const id = await arrange("quiet", names);
  await sit("quiet", id, names);
  await admin.eraseUser("user:Erased");
  await admin.ban("user:Banned");
  await say("quiet", id, "x1", "first");
  await settled();
  const listed = (await get(undefined, "/leaderboards/quiet")).map(({ name }) => name);
  expect(listed.sort()).toEqual(["r1", "r2", "x1", "x2"]);
});

test.each([
  ["GET /leaderboards/none", 404],
  ["GET /leaderboards/duel?after=x", 400],
  ["GET /leaderboards/duel?limit=101", 400],
  ["GET /me/ratings", 401],
  ["POST /queues/duel", 401],
  ["GET /tournaments/%00", 404],
])("%s is answered %i", async (at, status) => {
  expect((await call(undefined, at)).status).toBe(status);
});
