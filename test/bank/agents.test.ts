import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { calculateJwkThumbprint, exportJWK, generateKeyPair, SignJWT, UnsecuredJWT } from "jose";
import { expect, test } from "vitest";
import { HoldemRoom } from "../../rooms/holdem/room.ts";
import { guest } from "../support/guest.ts";
import { testServer } from "../support/server.ts";

const { url, databaseUrl } = await testServer({ rooms: [HoldemRoom] });
const { audience } = await (await fetch(`${url}/auth/agent`)).json();
const now = () => Math.floor(Date.now() / 1000);
const node = (...args) =>
  promisify(execFile)(process.execPath, ["--import", "tsx", ...args], {
    env: { ...process.env, DATABASE_URL: databaseUrl },
  });

async function ask(method, path, token, body) {
  const headers = {
    "content-type": "application/json",
    ...(token && { authorization: `Bearer ${token}` }),
  };
  const response = await fetch(url + path, { method, headers, body: JSON.stringify(body) });
  return { status: response.status, ...(response.status !== 204 && (await response.json())) };
}

async function keyHolder() {
  const { privateKey, publicKey } = await generateKeyPair("EdDSA", { extractable: true });
  const key = await exportJWK(publicKey);
  const usual = { sub: await calculateJwkThumbprint(key), aud: audience, exp: now() + 120 };
  const sign = (claims, alg = "EdDSA", by = privateKey) =>
    new SignJWT({ ...usual, ...claims }).setProtectedHeader({ alg }).sign(by);
  const register = async (body) =>
    ask("POST", "/auth/agent", undefined, {
      name: "Deep Stack",
      key,
      proof: await sign(),
      ...body,
    });
  return { key, privateKey, usual, sign, register };
}

test("an agent registers its key, signs its own tokens, and is marked at the table", async () => {
  const agent = await keyHolder();
  expect(await ask("GET", "/me", await agent.sign())).toMatchObject({ status: 401 });
  const { user } = await agent.register();
  expect(user).toEqual({ id: `agent:${agent.usual.sub}`, name: "Deep Stack", kind: "agent" });
  const seated = await (await guest(url, undefined, await agent.sign())).create("holdem");
  expect(seated.state.seats[0]).toMatchObject({ name: "Deep Stack", kind: "agent" });
});

test.each([
  [
    "a wrong key",
    async (agent) => agent.sign({}, "EdDSA", (await keyHolder()).privateKey),
    /signature/,
  ],
  [
    "the public key as an HMAC secret",
    (agent) => agent.sign({}, "HS256", Buffer.from(agent.key.x, "base64url")),
    /not valid|alg/,
  ],
  ["no signature", (agent) => new UnsecuredJWT(agent.usual).encode(), /not valid|alg/],
  ["another audience", (agent) => agent.sign({ aud: "facedown:elsewhere" }), /"aud"/],
  ["an expired token", (agent) => agent.sign({ exp: now() - 1 }), /"exp"/],
  ["a token that never expires", (agent) => agent.sign({ exp: undefined }), /"exp"/],
  ["a token that lasts too long", (agent) => agent.sign({ exp: now() + 3600 }), /longer than 300/],
  ["one that has lasted too long", (agent) => agent.sign({ iat: now() - 3600 }), /longer than 300/],
  [
    "one that is dated ahead",
    (agent) => agent.sign({ iat: now() + 3500, exp: now() + 3600 }),
    /"iat" is in the future/,
  ],
  ["an `iat` after its `exp`", (agent) => agent.sign({ iat: now() + 3600 }), /in the future/],
])("%s is refused, as a token and as a proof", async (_, tokenOf, why) => {
  const agent = await keyHolder();
  const refusal = { status: 401, code: "bad-token", error: expect.stringMatching(why) };
  expect(await agent.register({ proof: await tokenOf(agent) })).toEqual(refusal);
  expect(await agent.register()).toMatchObject({ status: 200 });
  expect(await ask("GET", "/me", await tokenOf(agent))).toEqual(refusal);
});

test("a private key, or a key of another kind, is not registered", async () => {
  const agent = await keyHolder();
  expect((await agent.register({ key: await exportJWK(agent.privateKey) })).error).toMatch(
    /^key\.d: is the private key/,
  );
  expect((await agent.register({ key: { ...agent.key, crv: "X25519" } })).error).toMatch(
    /^key\.crv/,
  );
});

test.each([
  ["the agent", async (agent) => ask("DELETE", "/auth/agent", await agent.sign())],
  ["the operator", (agent) => node("main.ts", "revoke", `agent:${agent.usual.sub}`)],
])("a key that %s revoked is refused for good", async (_, revoke) => {
  const agent = await keyHolder();
  await agent.register();
  const seat = await (await guest(url, undefined, await agent.sign())).create("holdem");
  await revoke(agent);
  expect((await seat.until(({ closed }) => closed)).closed.code).toBe(4103);
  expect((await ask("GET", "/me", await agent.sign())).error).toMatch(/revoked/);
  expect((await agent.register()).error).toMatch(/revoked/);
  await expect((await guest(url, undefined, await agent.sign())).create("holdem")).rejects.toThrow(
    /revoked/,
  );
});

test("the example agent plays a hand of hold'em and is paid out", async () => {
  const { stdout } = await node("examples/agent.ts", url);
  expect(stdout).toMatch(/Paid out:.*kind: 'agent'.*atTables: 0.*head: '[0-9a-f]{64}'/s);
});

test("an agent's clock may run a little ahead, in `nbf` as in `iat`", async () => {
  const agent = await keyHolder();
  await agent.register();
  const askAhead = async (seconds) =>
    ask("GET", "/me", await agent.sign({ iat: now() + seconds, nbf: now() + seconds }));
  expect(await askAhead(25)).toMatchObject({ status: 200 });
  expect(await askAhead(100)).toMatchObject({
    status: 401,
    error: expect.stringContaining('"nbf"'),
  });
});
