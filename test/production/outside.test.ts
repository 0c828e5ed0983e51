import { once } from "node:events";
import { request } from "node:http";
import { connect } from "node:net";
import { Client } from "facedown/client";
import { gameRoom } from "facedown/server";
import { expect, onTestFinished, test } from "vitest";
import { WebSocket } from "ws";
import { readSettings } from "../../src/server/settings.ts";
import { adding } from "../recovery/adding.ts";
import { twoAt } from "../recovery/table.ts";
import { bareSocket, post, reserve, serverFor } from "../room/wire.ts";
import { guest } from "../support/guest.ts";

const failing = {
  extension: "txt",
  contentType: "text/plain",
  write: () => Promise.reject(new Error("No")),
};
const rooms = [gameRoom(adding("adding"), { exports: { failing } })];

test.each(["application/x-www-form-urlencoded", "text/plain;charset=UTF-8"])(
  "a join sent as %s keeps its options",
  async (type) => {
    const { url } = await serverFor({ rooms });
    const headers = { "content-type": type };
    const made = await post(url, "/matchmake/create/adding", { private: true }, headers);
    await bareSocket(url, made);
    expect(await (await fetch(`${url}/games/adding/${made.roomId}`)).json()).toMatchObject({
      private: true,
    });
    const form = await fetch(`${url}/matchmake/create/adding`, {
      method: "POST",
      headers,
      body: "private=true",
    });
    expect([form.status, await form.json()]).toEqual([
      400,
      { error: "The body is not valid JSON.", code: "bad-request" },
    ]);
  },
);

test("a token counts however its scheme is written, and a header that is not understood is refused", async () => {
  const { url } = await serverFor({ rooms });
  const { token, get } = await guest(url, "Ann");
  const create = (authorization) => post(url, "/matchmake/create/adding", {}, { authorization });
  for (const scheme of ["bearer ", "BEARER  "]) await bareSocket(url, await create(scheme + token));
  expect(await get("/me/matches")).toHaveLength(2);
  expect((await fetch(`${url}/me`, { headers: { authorization: `bearer ${token}` } })).status).toBe(
    200,
  );
  expect(await create(`Token ${token}`)).toMatchObject({ status: 525 });
});

test("a phone app's origin is allowed, with any method and header", async () => {
  const origin = "capacitor://localhost";
  const ALLOWED_ORIGINS = `${origin}, HTTPS://Example.com:443/`;
  const { allowedOrigins } = readSettings({}, { ALLOWED_ORIGINS });
  expect(allowedOrigins).toEqual([origin, "https://example.com"]);
  const { url } = await serverFor({ rooms, allowedOrigins });
  const asked = { origin, "access-control-request-headers": "authorization,sentry-trace" };
  const { headers } = await fetch(`${url}/auth/agent`, { method: "OPTIONS", headers: asked });
  expect(Object.fromEntries(headers)).toMatchObject({
    "access-control-allow-origin": origin,
    "access-control-allow-headers": "authorization,sentry-trace",
    "access-control-allow-methods": expect.stringContaining("DELETE"),
  });
});

test("a request that offers HTTP/2 is answered as any other", async () => {
  const { url } = await serverFor({ rooms });
  const headers = { connection: "Upgrade, HTTP2-Settings", upgrade: "h2c", "http2-settings": "" };
  async function ask(path, method, body) {
    const [answer] = await once(request(url + path, { method, headers }).end(body), "response");
    return JSON.parse(await answer.reduce((text, chunk) => text + chunk, ""));
  }
  expect(await ask("/games", "GET")).toMatchObject([{ id: "adding" }]);
  const body = JSON.stringify({ options: { name: "Duke" } });
  expect(await ask("/auth/anonymous", "POST", body)).toMatchObject({ user: { name: "Duke" } });
});

test("one request's own failure is a 500, and every counter exists before it counts", async () => {
  const operatorToken = "the-operator-token";
  const { url } = await serverFor({ rooms, operatorToken });
  const metrics = await fetch(`${url}/metrics`, {
    headers: { authorization: `Bearer ${operatorToken}` },
  });
  expect((await metrics.text()).split("\n")).toEqual(
    expect.arrayContaining([
      'facedown_refusals_total{code="internal"} 0',
      'facedown_refusals_total{code="unavailable"} 0',
      'facedown_moves_total{game="adding"} 0',
    ]),
  );
  const { path } = await twoAt(url, "adding");
  expect((await fetch(`${url}${path}/export/failing`)).status).toBe(500);
});

test.each(["sockets", "socketsPerAddress"])(
  "%s closes the socket that passes it, until one is free",
  async (limit) => {
    const { url } = await serverFor({ rooms, limits: { [limit]: 2 } });
    async function open() {
      const socket = connect(Number(new URL(url).port), "127.0.0.1").on("error", () => {});
      onTestFinished(() => socket.destroy());
      socket.write("GET /livez HTTP/1.1\r\nHost: test\r\n\r\n");
      return new Promise((done) =>
        socket.on("data", () => done(socket)).on("close", () => done(null)),
      );
    }
    const [first, second, third] = [await open(), await open(), await open()];
    expect([first !== null, second !== null, third]).toEqual([true, true, null]);
    first.destroy();
    await expect.poll(open).not.toBeNull();
  },
);

test("behind a proxy, WebSockets are counted by the address that it gives", async () => {
  const { url } = await serverFor({ rooms, trustProxy: 1, limits: { socketsPerAddress: 1 } });
  const from = (address) => ({ headers: { "x-forwarded-for": `6.6.6.6, ${address}` } });
  const joins = async (address) =>
    bareSocket(url, await reserve(url, "create", "adding"), from(address));
  await joins("10.0.0.1");
  await joins("10.0.0.2");
  const { processId, roomId, sessionId } = await reserve(url, "create", "adding");
  const third = new WebSocket(
    `${url}/${processId}/${roomId}?sessionId=${sessionId}`,
    from("10.0.0.1"),
  );
  await expect(once(third, "message")).rejects.toThrow();
});

test("joins in the same instant cannot pass matchesPerUser", async () => {
  const { url } = await serverFor({ rooms, limits: { matchesPerUser: 2 } });
  const ann = await guest(url, "Ann");
  const reserved = await Promise.all(
    [1, 2, 3, 4, 5].map(() => reserve(url, "create", "adding", {}, ann.token)),
  );
  const joins = await Promise.allSettled(
    reserved.map((each) => ann.client.consumeSeatReservation(each)),
  );
  for (const { value } of joins) value?.onMessage("*", () => {});
  const refusals = joins.flatMap(({ reason }) => reason?.message ?? []);
  expect(refusals).toEqual(Array(3).fill(expect.stringContaining("matchesPerUser")));
  expect(await ann.get("/me/matches")).toHaveLength(2);
});

test("a join with no token is given it before it takes a seat, and again when it reconnects", async () => {
  const { url } = await serverFor({ rooms });
  const reserved = await reserve(url, "create", "adding");
  (await bareSocket(url, reserved, { acknowledge: false })).socket.terminate();
  const back = await (await guest(url, undefined, reserved.token)).joinById(reserved.roomId);
  expect(back.update.seat).toBe(0);

  const stranger = await guest(url, undefined, "replaced below");
  stranger.client.auth.token = undefined;
  const seat = await stranger.create("adding");
  await (await seat.drop())();
  expect(seat.updates.map(({ token }) => token)).toEqual(Array(2).fill(expect.any(String)));

  const client = new Client(url);
  await client.colyseus.create("adding").then((room) => room.onMessage("*", () => {}));
  expect(await client.get("/me/matches")).toHaveLength(1);
});
