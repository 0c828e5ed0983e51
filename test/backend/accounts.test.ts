import { gameRoom } from "facedown/server";
import { generateKeyPair, UnsecuredJWT } from "jose";
import { afterAll, describe, expect, test } from "vitest";
import { readSettings } from "../../src/server/settings.ts";
import { claiming } from "../bank/games.ts";
import { guest } from "../support/guest.ts";
import { testServer } from "../support/server.ts";
import { ask, startStudio } from "./studio.ts";

const studio = await startStudio();
afterAll(studio.close);
const authenticate = (token) =>
  token.startsWith("opaque ") && { id: token.slice(7), name: "Opaque" };
const { url, admin } = await testServer({
  rooms: [gameRoom(claiming)],
  ...studio.settings,
  authenticate,
});
const me = async (token) => ask(url, await token, "GET /me");
const link = async (user, token) => ask(url, user.token, "POST /auth/link", { token: await token });
const now = () => Math.floor(Date.now() / 1000);

describe("a provider's token", () => {
  test("works wherever a token does", async () => {
    const token = await studio.token("ann", { name: "Ann\nB" });
    expect((await me(token)).body).toMatchObject({
      id: "user:ann",
      name: "Ann B",
      balance: 10_000,
    });
    expect((await (await guest(url, "", token)).create("claiming")).update.seat).toBe(0);
  });

  test.each([
    ["another issuer", () => studio.token("ann", { iss: "https://other.example" })],
    ["another audience", () => studio.token("ann", { aud: "shop" })],
    ["an expiry that has just passed", () => studio.token("ann", { exp: now() - 1 })],
    ["no expiry", () => studio.token("ann", { exp: undefined })],
    ["a start in the future", () => studio.token("ann", { nbf: now() + 100 })],
    ["no subject", () => studio.token(undefined)],
    [
      "another key",
      async () => studio.token("ann", {}, { key: (await generateKeyPair("ES256")).privateKey }),
    ],
    [
      "the public key as a secret",
      () =>
        studio.token(
          "ann",
          {},
          { alg: "HS256", key: Buffer.from(JSON.stringify(studio.published[0])) },
        ),
    ],
    [
      "no signature",
      () =>
        new UnsecuredJWT({
          sub: "ann",
          iss: "https://studio.example",
          aud: "game",
          exp: now() + 60,
        }).encode(),
    ],
  ])("with %s is refused", async (_, token) => {
    expect(await me(token())).toMatchObject({ status: 401, body: { code: "bad-token" } });
  });

  test("outlasts the provider's outage, and follows a rotation of its keys", async () => {
    const old = await studio.token("ann");
    await me(old);
    await studio.rotate();
    studio.down = true;
    const fetches = studio.fetches;
    const answers = await Promise.all([old, ...Array(5).fill(studio.token("ann"))].map(me));
    expect(answers.map(({ status }) => status)).toEqual([200, 503, 503, 503, 503, 503]);
    expect(studio.fetches - fetches).toBe(1);
    studio.down = false;
    expect([(await me(studio.token("ann"))).status, (await me(old)).status]).toEqual([200, 401]);
  });
});

describe.each([
  ["a provider's", (name) => studio.token(name)],
  ["an opaque", (name) => `opaque other ${name}`],
])("linking %s account", (_, tokenOf) => {
  test("keeps the guest's id, seat and chips", async () => {
    const user = await guest(url, "Guest");
    const { room } = await user.create("claiming", { rules: { stake: 70 } });
    const before = await user.get("/me");
    await me(tokenOf("cy"));
    expect([
      (await link(user, tokenOf("cy"))).status,
      (await link(user, tokenOf("cy"))).status,
    ]).toEqual([200, 200]);
    expect((await me(tokenOf("cy"))).body).toMatchObject({
      id: before.id,
      balance: 9930,
      atTables: 70,
    });
    const phone = await guest(url, "", await tokenOf("cy"));
    expect((await phone.joinById(room.roomId, { rejoin: true })).update.seat).toBe(0);
  });

  test("is for one guest only, and never strands what the account has", async () => {
    const users = await Promise.all([1, 2, 3].map(() => guest(url, "Guest")));
    const answers = await Promise.all(users.map((user) => link(user, tokenOf("di"))));
    expect(answers.map(({ status }) => status).sort()).toEqual([200, 409, 409]);
    await (await guest(url, "", await tokenOf("ed"))).create("claiming");
    expect((await link(users[0], tokenOf("ed"))).body.code).toBe("account-taken");
    expect((await link(users[0], users[1].token)).status).toBe(401);
  });
});

test("an account that has entered a free tournament cannot be linked away from its entry", async () => {
  const { id } = await admin.createTournament({ game: "claiming", name: "Cup", format: "swiss" });
  const [token, entry] = ["opaque entrant", `/tournaments/${id}/entry`];
  await ask(url, token, `POST ${entry}`);
  expect((await link(await guest(url, "Guest"), token)).body.code).toBe("account-taken");
  expect((await ask(url, token, `GET ${entry}`)).body.status).toBe("in");
});

test("a ban on an account reaches the guest who linked it, and cannot be shed by linking", async () => {
  const [user, fresh] = [await guest(url, "Guest"), await guest(url, "Guest")];
  await link(user, studio.token("flo"));
  for (const id of ["user:flo", "user:gus"]) await admin.ban(id);
  expect([(await me(user.token)).status, (await link(fresh, studio.token("gus"))).status]).toEqual([
    403, 403,
  ]);
});

test("linking sheds no mute and revives no revoked token", async () => {
  const [user, old] = [await guest(url, "Guest"), await studio.token("lu", { iat: now() - 5 })];
  await admin.mute("user:lu");
  await admin.revokeTokens("user:lu");
  expect((await link(user, studio.token("lu", { iat: now() + 1 }))).status).toBe(200);
  expect([(await me(old)).status, (await admin.user("user:lu")).muted]).toEqual([401, true]);
});

test("what an account said as a spectator before it was linked is erased with its guest", async () => {
  const [host, user] = [await guest(url, "Host"), await guest(url, "Guest")];
  const chat = `/games/claiming/${(await host.create("claiming")).room.roomId}/chat`;
  await ask(url, "opaque mo", `POST ${chat}`, { text: "Only looking" });
  expect((await link(user, "opaque mo")).status).toBe(200);
  expect((await user.get("/me/export")).chat).toMatchObject([{ text: "Only looking" }]);
  await ask(url, "opaque mo", "DELETE /me");
  expect((await ask(url, null, `GET ${chat}`)).body).toEqual([]);
});

test("erasing a guest lifts no ban from their account, and revokes its tokens", async () => {
  for (const [account, status] of [
    ["jo", 403],
    ["kit", 401],
  ]) {
    const [user, token] = [await guest(url, "Guest"), await studio.token(account)];
    await link(user, token);
    if (status === 403) await admin.ban(`user:${account}`);
    await admin.eraseUser(`user:${account}`);
    expect((await me(token)).status).toBe(status);
  }
});

test("revoking refuses the tokens that a user has, closes their sockets, and lets new ones in", async () => {
  const [user, old] = [await guest(url, "Guest"), await studio.token("hal")];
  const seen = await user.create("claiming");
  const { id } = await user.get("/me");
  const { code } = (await ask(url, user.token, "POST /auth/transfer")).body;
  const { token } = await admin.revokeTokens(id);
  await admin.revokeTokens("user:hal");
  await seen.until(({ closed }) => closed?.code === 4103);
  const later = studio.token("hal", { iat: now() + 1 });
  const answers = await Promise.all([user.token, old, token, later].map(me));
  expect(answers.map(({ status, body }) => body.id ?? status)).toEqual([401, 401, id, "user:hal"]);
  expect((await ask(url, null, "POST /auth/redeem", { code })).status).toBe(401);
});

test("a code moves a guest to another device, once", async () => {
  const user = await guest(url, "Ida");
  const { code } = (await ask(url, user.token, "POST /auth/transfer")).body;
  const redeem = () => ask(url, null, "POST /auth/redeem", { code: ` ${code.toLowerCase()}` });
  expect((await me((await redeem()).body.token)).body).toEqual(await user.get("/me"));
  expect((await redeem()).body.code).toBe("bad-code");
});

test.each([
  [{ AUTH_JWKS_URL: "https://a.example/keys", AUTH_ISSUER: "a" }, "AUTH_AUDIENCE: set all"],
  [{ WEBHOOK_URL: "https://a.example" }, "WEBHOOK_SECRET: set all"],
  [{ WEBHOOK_URL: "a.example" }, "WEBHOOK_URL: must be an http"],
  [{ WEBHOOK_SECRET: "whsec_short" }, "WEBHOOK_SECRET: must be"],
  [{ ADMIN_TOKEN: "x".repeat(20), OPERATOR_TOKEN: "x".repeat(20) }, "must not be the same"],
])("a server does not start with %j", (variables, problem) => {
  expect(() => readSettings({}, variables)).toThrow(problem);
});
