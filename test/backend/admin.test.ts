import { gameRoom } from "facedown/server";
import { describe, expect, test } from "vitest";
import { audit } from "../../src/replay/audit.ts";
import { theHost } from "../../src/room/host.ts";
import { claiming, giving } from "../bank/games.ts";
import { fleaMarket } from "../engine/flea-market.ts";
import { guests } from "../room/auction.ts";
import { testServer } from "../support/server.ts";
import { ADMIN_TOKEN, ask } from "./studio.ts";

const games = [claiming, giving, fleaMarket];
const operatorToken = "the-operator-only-looks";
const { url } = await testServer({
  rooms: games.map((game) => gameRoom(game)),
  adminToken: ADMIN_TOKEN,
  operatorToken,
});
const admin = (at, body) => ask(url, ADMIN_TOKEN, at, body);

async function users(...names) {
  const made = await guests(url, ...names);
  return Promise.all(made.map(async (user) => ({ ...user, id: (await user.get("/me")).id })));
}

test("every route under /admin refuses all but its own token", async () => {
  const [ann] = await users("Ann");
  const { paths } = (await ask(url, null, "GET /openapi.json")).body;
  const routes = Object.entries(paths)
    .filter(([path]) => path.startsWith("/admin/"))
    .flatMap(([path, methods]) =>
      Object.keys(methods).map((it) => `${it.toUpperCase()} ${path.replace("{id}", ann.id)}`),
    );
  expect(routes.length).toBeGreaterThan(15);
  for (const token of [null, ann.token, operatorToken]) {
    const answers = await Promise.all(routes.map((at) => ask(url, token, at)));
    expect(new Set(answers.map(({ status, body }) => `${status} ${body.code}`))).toEqual(
      new Set(["401 unauthorized"]),
    );
  }
});

describe("a match that a backend makes", () => {
  test("keeps each named seat for its user, and shows in their list", async () => {
    const [ann, bo, cy, di] = await users("Ann", "Bo", "Cy", "Di");
    const { id } = (
      await admin("POST /admin/matches", { game: "flea-market", players: [ann.id, null, bo.id] })
    ).body;
    expect(await ann.get("/me/matches")).toMatchObject([{ id, seat: null, status: "waiting" }]);
    const [third, second] = [await bo.joinById(id), await cy.joinById(id)];
    await expect(di.joinById(id)).rejects.toThrow("kept for other players");
    expect(await second.act("addBot")).toMatchObject({ code: "unknown-move" });
    const first = await ann.joinById(id);
    expect([first, second, third].map(({ update }) => update.seat)).toEqual([0, 1, 2]);
    const { body } = await admin(`GET /admin/matches/${id}`);
    expect(body).toMatchObject({
      status: "playing",
      private: true,
      seats: [ann, cy, bo].map((it) => ({ user: it.id })),
    });
    expect(JSON.stringify(body)).not.toContain("cup");
  });

  test("gives bots only the seats that are named for nobody", async () => {
    const [ann] = await users("Ann");
    const { id } = (
      await admin("POST /admin/matches", { game: "claiming", players: [ann.id, null], bots: 1 })
    ).body;
    const { state } = await (await ann.joinById(id)).until((seen) => seen.state.round > 0);
    expect(state.seats.map(({ kind }) => kind)).toEqual(["person", "bot"]);
  });

  test("is made once for a key, also by calls in the same instant", async () => {
    const order = { game: "claiming", players: ["user:a", "user:b"], key: "final" };
    const answers = await Promise.all([1, 2, 3].map(() => admin("POST /admin/matches", order)));
    expect(new Set(answers.map(({ body }) => body.id))).toEqual(new Set([expect.any(String)]));
  });

  test.each([
    [{ game: "none" }, 404, "no game"],
    [{ players: ["user:a", "user:a"] }, 400, "twice"],
    [{ players: ["a", "b"] }, 400, "players.0"],
    [{ players: ["user:a"] }, 400, "seats"],
    [{ bots: 1 }, 400, "no seat"],
    [{ colour: 1 }, 400, "colour: no such option"],
  ])("with %j is refused", async (wrong, status, problem) => {
    const order = { game: "claiming", players: ["user:a", "user:b"], ...wrong };
    expect(await admin("POST /admin/matches", order)).toMatchObject({
      status,
      body: { error: expect.stringContaining(problem) },
    });
  });
});

describe("a kick", () => {
  test("in play is a forfeit, after which that user sees what a spectator does", async () => {
    const [ann, bo, cy] = await users("Ann", "Bo", "Cy");
    const first = await ann.create("flea-market");
    const id = first.room.roomId;
    for (const user of [bo, cy]) await user.joinById(id);
    expect((await admin(`POST /admin/matches/${id}/kick`, { seat: 0 })).status).toBe(200);
    await first.until(({ update }) => update.seat === null);
    expect([
      first.state.seats[0].hand,
      (await ann.get(`/games/flea-market/${id}/replay`)).seat,
    ]).toEqual([[], null]);
    await expect(ann.joinById(id)).rejects.toThrow("removed");
    expect((await admin(`GET /admin/matches/${id}`)).body.seats[0].user).toBe(ann.id);
    expect(
      (await ask(url, ann.token, `POST /games/flea-market/${id}/act`, { id: 1, name: "sitIn" }))
        .body.code,
    ).toBe("not-seated");
  });

  test("before the start frees the seat and refunds it", async () => {
    const [ann] = await users("Ann");
    const id = (await ann.create("claiming")).room.roomId;
    await admin(`POST /admin/matches/${id}/kick`, { seat: 0 });
    expect(await ann.get("/me")).toMatchObject({ balance: 10_000, atTables: 0 });
    expect((await admin(`POST /admin/matches/${id}/kick`, { seat: 0 })).body.code).toBe(
      "seat-empty",
    );
  });
});

test("a ban and a mute reach open connections, can be lifted, and are recorded", async () => {
  const [ann] = await users("Ann");
  const seen = await ann.create("claiming");
  const path = `/admin/users/${ann.id}`;
  await admin(`POST ${path}/mute`);
  expect(await seen.request("chat", "Hi")).toMatchObject({ cause: "muted" });
  await admin(`DELETE ${path}/mute`);
  expect(await seen.request("chat", "Hi")).toEqual({});
  const polling = ask(url, ann.token, `GET /games/claiming/${seen.room.roomId}/turn?wait=50`);
  await expect
    .poll(() => theHost().runtime.runners.get(seen.room.roomId).polls.isWaiting(ann.id))
    .toBe(true);
  await admin(`POST ${path}/ban`);
  expect([
    (await seen.until(({ closed }) => closed)).closed.code,
    (await polling).body.code,
  ]).toEqual([4103, "banned"]);
  await expect(ann.joinById(seen.room.roomId)).rejects.toThrow("banned");
  expect((await admin(`GET ${path}`)).body).toMatchObject({
    name: "Ann",
    banned: true,
    muted: false,
  });
  await admin(`DELETE ${path}/ban`);
  expect((await ann.joinById(seen.room.roomId)).update.seat).toBe(0);
  const log = (await admin("GET /admin/log?limit=4")).body;
  expect(log).toMatchObject(
    ["unban", "ban", "unmute", "mute"].map((action) => ({ action, target: ann.id })),
  );
});

test("chips are given and taken once for each key, and the audit passes", async () => {
  const [ann, bo] = await users("Ann", "Bo");
  const adjust = (user, amount, key) =>
    admin(`POST /admin/users/${user.id}/chips`, { amount, key });
  const [one, other] = await Promise.all([adjust(ann, 500, "prize"), adjust(ann, 500, "prize")]);
  expect([one.status, one.body]).toEqual([200, other.body]);
  const answers = [
    await adjust(bo, 500, "prize"),
    await adjust(ann, -10_501, "fine"),
    await adjust(ann, -300, "fine"),
    await adjust(ann, 1, "🎁".slice(0, 1)),
  ];
  expect(answers.map(({ body }) => body.code ?? body.balance)).toEqual([
    "conflict",
    "not-enough-chips",
    10_200,
    "bad-option",
  ]);
  const { problem, issued, inWallets, atTables } = await audit(theHost().store, games);
  expect([problem, issued]).toEqual([undefined, inWallets + atTables]);
});

test("a refused adjustment gives a new user no starting chips", async () => {
  const adjust = async (id, amount, key) =>
    (await admin(`POST /admin/users/user:${id}/chips`, { amount, key })).body.code;
  await adjust("known", 5, "taken");
  expect([await adjust("typo", -10_001, "free"), await adjust("typo", 5, "taken")]).toEqual([
    "not-enough-chips",
    "conflict",
  ]);
  const { balance, ledger } = (await admin("GET /admin/users/user:typo/export")).body;
  expect([balance, ledger]).toEqual([10_000, []]);
});

test("an operator finds a user by the start of their name, and their matches", async () => {
  const [user] = await users("Zelda 100%");
  const ids = [
    (await user.create("claiming")).room.roomId,
    (await user.create("giving")).room.roomId,
  ];
  expect((await admin("GET /admin/users?search=zEL")).body).toEqual([
    { id: user.id, name: "Zelda 100%" },
  ]);
  expect((await admin("GET /admin/users?search=%25")).body).toEqual([]);
  expect(
    (await admin(`GET /admin/users/${user.id}/matches`)).body.map(({ id }) => id).sort(),
  ).toEqual(ids.sort());
});

test("an export of an id that nobody has used writes nothing to the ledger", async () => {
  const { status, body } = await admin("GET /admin/users/user:mistyped/export");
  expect([status, body.ledger, body.matches]).toEqual([200, [], []]);
  const wallets = theHost().store.db.selectFrom("wallets").selectAll();
  expect(await wallets.where("owner", "=", "user:mistyped").execute()).toEqual([]);
});
