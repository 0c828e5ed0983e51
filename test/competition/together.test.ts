// Ratings and tournaments, where they meet slow play, accounts, moderation and events.
import { afterEach, expect, test } from "vitest";
import { audit } from "../../src/replay/audit.ts";
import { testClub, verdict } from "./club.ts";

const games = [verdict("duel"), verdict("post")];
const events = [];
const club = await testClub(games, {
  rated: { post: { turnSeconds: 86_400 } },
  onEvent: (event) => void events.push(event),
});
const { admin, call, clock, get, play, say, settled, sit, store } = club;
afterEach(async () => expect((await audit(store, games)).problem).toBeUndefined());

const newGuest = async (name) =>
  (await call(undefined, "POST /auth/anonymous", { options: { name } })).body.token;
const link = (guest, token) => call(guest, "POST /auth/link", { token });
const matchOf = async (id, name) => (await get(name, `/tournaments/${id}/entry`)).match;
const lines = async (id) =>
  (await admin.tournament(id)).standings.map(({ name, prize }) => `${name} ${prize}`);
/** Lets seconds pass until something is as expected. */
const inTime = (read) => expect.poll(() => clock.advance(1000).then(read), { interval: 1 });
const ended = (id) => inTime(async () => (await admin.tournament(id)).status).toBe("over");
const eventsOf = (match) => events.filter(({ data }) => data.match === match);

async function open(names, order) {
  const usual = { game: "duel", name: "Cup", format: "knockout", fee: 100, idleSeconds: 5 };
  const { id } = await admin.createTournament({ ...usual, maxPlayers: 2, ...order });
  for (const name of names) await call(name, `POST /tournaments/${id}/entry`);
  return id;
}

async function paired(game, name) {
  const ticket = () => get(name, `/queues/${game}`);
  await inTime(ticket).toMatchObject({ status: "paired" });
  return (await ticket()).match;
}

/** Seats two users, and has the first of them win. */
async function beat(game, match, names) {
  await sit(game, match, names);
  const { seat } = await get(names[0], `/games/${game}/${match}/turn`);
  await say(game, match, names[seat], seat === 0 ? "first" : "second");
  await settled();
}

test("a slow match from the rated queue is played over HTTP, with nobody there between", async () => {
  for (const name of ["s1", "s2"]) await call(name, "POST /queues/post");
  const match = await paired("post", "s1");
  const [first, second] = (await admin.match(match)).seats.map(({ user }) => user.slice(5));
  for (const name of [first, second]) {
    await sit("post", match, [name]);
    await clock.advance(90_000);
    expect((await store.match(match)).host).toBeNull();
  }
  expect(eventsOf(match).at(-1)).toMatchObject({
    type: "turn.opened",
    data: { user: `user:${first}` },
  });
  await say("post", match, first, "second");
  await settled();
  expect(await get(undefined, "/leaderboards/post")).toMatchObject([
    { name: second },
    { name: first },
  ]);
});

test.each([
  ["banned", (user) => admin.ban(user), "banned"],
  ["erased", (user) => admin.eraseUser(user), "Former player"],
])("an entrant who is %s before sitting down loses, unrated", async (name, remove, shown) => {
  const other = `not ${name}`.replace(" ", "-");
  const id = await open([name, other]);
  await sit("duel", await matchOf(id, other), [other]);
  await remove(`user:${name}`);
  await ended(id);
  expect(await lines(id)).toEqual([`${other} 200`, `${shown} 0`]);
  expect(await get(other, "/me/ratings")).toEqual([]);
});

test("an erased winner leaves the leaderboard, and keeps a nameless place in the standings", async () => {
  const winner = await newGuest("Xanthe");
  const id = await open([winner, "w2"]);
  const { id: user } = (await get(winner, "/me/export")).user;
  await beat("duel", await matchOf(id, winner), [winner, "w2"]);
  await ended(id);
  const shown = async () =>
    JSON.stringify([
      await get(undefined, "/leaderboards/duel"),
      await get(undefined, `/tournaments/${id}`),
      await get("w2", "/me/export"),
      await admin.exportUser(user),
    ]);
  expect(await shown()).toContain("Xanthe");
  await call(winner, "DELETE /me");
  expect(await shown()).not.toContain("Xanthe");
  expect(await lines(id)).toEqual(["Former player 200", "w2 0"]);
  expect(await get("w2", "/me/ratings")).toMatchObject([{ played: 1 }]);
});

test("a guest who links an account keeps their entry and their ticket", async () => {
  const guest = await newGuest("Gil");
  const id = await open([guest]);
  await call(guest, "POST /queues/duel");
  expect((await link(guest, "gil")).status).toBeLessThan(300);
  await call("l2", "POST /queues/duel");
  await beat("duel", await paired("duel", "gil"), ["gil", "l2"]);
  await call("l2", `POST /tournaments/${id}/entry`);
  await beat("duel", await matchOf(id, "gil"), ["gil", "l2"]);
  await ended(id);
  expect(await lines(id)).toEqual(["Gil 200", "l2 0"]);
  expect(await get(guest, "/me/ratings")).toMatchObject([{ played: 2 }]);
});

test.each([
  ["entrant", (name) => open([name], { fee: 0 })],
  ["seeker", (name) => call(name, "POST /queues/post")],
])(
  "an account that is a waiting %s is not linked, as nobody could play for it",
  async (name, wait) => {
    await wait(name);
    expect((await link(await newGuest("Hal"), name)).body).toMatchObject({ code: "account-taken" });
  },
);

test("a backend is told of a tournament's match, and can find the tournament from it", async () => {
  const id = await open(["h1", "h2"]);
  const match = await matchOf(id, "h1");
  await play("duel", match, "first");
  const told = eventsOf(match).filter(({ type }) => type.startsWith("match."));
  expect(told).toMatchObject([
    { type: "match.started" },
    { type: "match.ended", data: { result: { winners: [0] } } },
  ]);
  expect(told[1].data.seats.map(({ user }) => user).sort()).toEqual(["user:h1", "user:h2"]);
  expect(await admin.match(match)).toMatchObject({ tournament: id });
  await ended(id);
});
