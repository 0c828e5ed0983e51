import { connect } from "node:net";
import { Protocol } from "@colyseus/core";
import { seededChance } from "facedown";
import fc from "fast-check";
import { Packr } from "msgpackr";
import { expect, test } from "vitest";
import { guest, playAtRandom, reach } from "../support/guest.ts";
import { spawnServer } from "../support/process.ts";
import { guests } from "./auction.ts";
import { bareSocket, bareSpectator, messageFrame, requestFrame, reserve } from "./wire.ts";

const GAME = "poker-mario-kart";
const NAMES = ["__proto__", "constructor", "toString", "*", "", "length"];
const name = (...likely) =>
  fc.oneof(
    fc.constantFrom(...likely),
    fc.constantFrom(...likely, ...NAMES),
    fc.string({ maxLength: 200 }),
  );
const bytes = (maxLength) => fc.uint8Array({ maxLength }).map((array) => Buffer.from(array));
const anything = fc.anything({
  maxDepth: 3,
  withBigInt: true,
  withDate: true,
  withMap: true,
  withSet: true,
  withTypedArray: true,
});

/** A spawned server with a match under way, which `checked` plays on and holds to its steps. */
async function serverWithBystanders() {
  const server = await spawnServer({
    DATABASE_URL: "sqlite::memory:",
    LOG_LEVEL: "error",
    // A current Node warns of Express's `url.parse`, though only when that is bundled, as here.
    NODE_OPTIONS: "--no-deprecation",
  });
  const users = await guests(server.url, "Ada", "Bo");
  const ada = await users[0].create(GAME, {
    pace: 0,
    turnSeconds: 0,
    private: true,
    rules: { chips: 100_000 },
  });
  const seats = [ada, await users[1].joinById(ada.room.roomId)];
  await reach(seats, 2);
  const chance = seededChance(1);
  const ended = new Promise((resolve) => server.child.once("close", resolve));

  async function checked(attack) {
    const survived = attack().then(() => playAtRandom(seats, chance, 1));
    await Promise.race([
      survived.catch(async (error) => {
        await fetch(`${server.url}/healthz`).catch(() => ended);
        throw error;
      }),
      ended,
    ]);
    expect(server.output).toMatch(/^Facedown is ready at \S+\n$/);
    for (const { updates, closed } of seats) {
      expect([closed, updates.at(-1).step - updates[0].step]).toEqual([
        undefined,
        updates.length - 1,
      ]);
    }
  }
  const fuzz = (arbitrary, numRuns, attack) =>
    fc.assert(
      fc.asyncProperty(arbitrary, (value) => checked(() => attack(value))),
      { seed: 1, numRuns, endOnFailure: true },
    );
  return { ...server, id: ada.room.roomId, checked, fuzz };
}

/** Gives the start of the answer. A Buffer may be cut short, so the socket is ended after it. */
function sendRaw(port, request) {
  return new Promise((resolve) => {
    const socket = connect(port, "127.0.0.1", () =>
      socket[Buffer.isBuffer(request) ? "end" : "write"](request),
    );
    socket.once("data", (data) => {
      resolve(String(data));
      socket.destroy();
    });
    socket.on("error", () => {}).on("close", () => resolve(""));
  });
}

const upgrade = (target, header = "") =>
  `GET ${target} HTTP/1.1\r\nHost: x\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n${header}` +
  "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n";

test("malformed and out-of-order frames leave the server up, and a match beside them alone", async () => {
  const { url, id, checked, fuzz } = await serverWithBystanders();
  const stillAnswers = async (bare) =>
    expect(await bare.request(127, "move", {})).toMatchObject({ code: "not-seated" });

  // Colyseus puts an unknown type into a close reason, and `ws` throws on one above 123 bytes.
  await checked(async () => {
    const bare = await bareSpectator(url, id);
    for (const length of [86, 87, 5000]) {
      const frame = messageFrame("x".repeat(length), 1);
      bare.socket.send(frame);
      bare.socket.send(Buffer.from(frame).fill(Protocol.ROOM_DATA_BYTES, 0, 1));
    }
    await stillAnswers(bare);
  });

  // A list that holds one list twice, 60 times over, as an error's text: 2^60 words in 1 KB.
  await checked(async () => {
    let doubled = ["ha"];
    for (let level = 0; level < 60; level++) doubled = [doubled, doubled];
    const shared = new Packr({ structuredClone: true }).pack(["Error", doubled]);
    const bare = await bareSpectator(url, id);
    const laughs = Buffer.concat([Buffer.from([0xd4, 0x65, 0]), shared]);
    expect(await bare.request(1, "move", laughs)).toMatchObject({ code: "bad-args" });
  });

  const request = fc.record(
    {
      turn: fc.oneof(fc.nat(5), anything),
      id: anything,
      name: fc.oneof(name("playItems", "draw", "resign", "leave"), anything),
      args: fc.oneof(fc.dictionary(name("items", "discard"), anything), anything),
      text: anything,
    },
    { requiredKeys: [] },
  );
  const packer = new Packr({ moreTypes: true, useBigIntExtension: true });
  const payload = fc.oneof(
    bytes(40),
    fc.oneof(request, anything).map((value) => Buffer.from(packer.pack(value))),
  );
  const type = name("move", "act", "chat");
  const whole = fc.tuple(fc.nat(100), type, payload).map((parts) => requestFrame(...parts));
  const frame = fc.oneof(
    whole,
    fc.tuple(whole, fc.nat(20)).map(([full, length]) => full.subarray(0, length)),
    fc
      .tuple(whole, fc.nat(20), fc.nat(255))
      .map(([full, at, byte]) =>
        Buffer.from(full).fill(byte, at % full.length, (at % full.length) + 1),
      ),
    fc.tuple(type, payload).map(([kind, body]) => Buffer.concat([messageFrame(kind), body])),
    fc
      .tuple(fc.constantFrom(...Object.values(Protocol)), fc.constantFrom(0, 64, 128), bytes(12))
      .map(([code, flag, rest]) => Buffer.concat([Buffer.from([code | flag]), rest])),
    fc.string(),
  );
  const visits = fc.record({
    seated: fc.boolean(),
    acknowledge: fc.boolean(),
    frames: fc.array(frame, { minLength: 30, maxLength: 30 }),
  });

  await fuzz(visits, 30, async ({ seated, acknowledge, frames }) => {
    const place = seated
      ? await reserve(url, "create", GAME, { bots: 1, pace: 0 })
      : await reserve(url, "joinById", id, { watch: true });
    const bare = await bareSocket(url, place, { acknowledge });
    for (const sent of frames) bare.socket.send(sent);
    bare.acknowledge();
    // It is answered, unless one of its frames was a leave.
    expect([4000, "unknown-move"]).toContain((await bare.request(127, "last", null)).code);
    bare.socket.terminate();
  });
});

test("malformed upgrades and HTTP requests leave the server up, and a match beside them alone", async () => {
  const { url, port, id, checked, fuzz } = await serverWithBystanders();

  // Colyseus reads the target as the end of a URL, and nothing catches it when that throws.
  for (const target of ["*%", "*[", "http://a:b@[/", "//", "/a/constructor?sessionId=__proto__"]) {
    await checked(async () => void (await sendRaw(port, upgrade(target))));
  }

  const part = fc.oneof(
    name(id, GAME, "replay", "events", "export").map(encodeURIComponent),
    fc.constantFrom("%", "%00", "..", "%ff"),
  );
  const query = fc
    .array(
      fc.tuple(
        name("sessionId", "reconnectionToken", "_authToken", "step", "limit", "after", "status"),
        part,
      ),
      { maxLength: 3 },
    )
    .map(
      (pairs) => `?${pairs.map(([key, value]) => `${encodeURIComponent(key)}=${value}`).join("&")}`,
    );
  const target = fc
    .tuple(
      fc.constantFrom(
        "/games",
        `/games/${GAME}`,
        `/games/${GAME}/${id}`,
        "/me/matches",
        "/auth",
        "/p",
        "*",
        "",
      ),
      fc.array(part, { maxLength: 2 }),
      query,
    )
    .map(([start, parts, search]) => [start, ...parts].join("/") + search);
  const { token } = await guest(url, "Eve");
  const header = fc
    .tuple(
      fc.constantFrom(
        "Authorization",
        "X-Forwarded-For",
        "Origin",
        "Content-Encoding",
        "Content-Type",
        "Range",
      ),
      name(`Bearer ${token}`, "Bearer ", "Bearer a.b.c", "gzip"),
    )
    .map(([key, value]) => `${key}: ${value}\r\n`);
  const options = fc.dictionary(
    name(
      "rules",
      "seats",
      "bots",
      "watch",
      "name",
      "pace",
      "buyIn",
      "extra",
      "options",
      "reconnectionToken",
    ),
    fc.oneof(fc.nat(3), fc.boolean(), fc.jsonValue({ maxDepth: 2 })),
    { maxKeys: 2 },
  );
  const body = fc.oneof(
    options.map(JSON.stringify),
    fc.json(),
    fc.string(),
    fc.constant(`{"extra":${"[".repeat(7000)}${"]".repeat(7000)}}`),
  );
  const posted = fc.oneof(
    fc.constant("/auth/anonymous"),
    fc
      .tuple(
        fc.constantFrom("create", "joinOrCreate", "join", "joinById", "reconnect", "query"),
        fc.oneof(fc.constantFrom(GAME, id), part),
      )
      .map((parts) => `/matchmake/${parts.join("/")}`),
  );
  const http = (method, path, more, sent = "") =>
    `${method} ${path} HTTP/1.1\r\nHost: x\r\n${more}Content-Type: application/json\r\n` +
    `Content-Length: ${Buffer.byteLength(sent)}\r\n\r\n${sent}`;
  const anyHeader = fc.oneof(fc.constant(""), header);
  const whole = fc.oneof(
    fc.tuple(target, anyHeader).map((parts) => upgrade(...parts)),
    fc
      .tuple(fc.constantFrom("GET", "GET", "HEAD", "POST", "CONNECT"), target, anyHeader)
      .map((parts) => http(...parts)),
    {
      weight: 2,
      arbitrary: fc.tuple(posted, anyHeader, body).map((parts) => http("POST", ...parts)),
    },
  );
  const cut = fc
    .tuple(whole, fc.nat(200), bytes(20))
    .map(([sent, at, rest]) => Buffer.concat([Buffer.from(sent).subarray(0, at), rest]));

  const statuses = new Set();
  await fuzz(
    fc.array(fc.oneof({ weight: 4, arbitrary: whole }, cut), { minLength: 15, maxLength: 15 }),
    30,
    async (requests) => {
      for (const answer of await Promise.all(requests.map((sent) => sendRaw(port, sent)))) {
        statuses.add(answer.slice(9, 12));
        if (answer.startsWith("HTTP/1.1 101")) continue;
        expect(answer).not.toMatch(/^HTTP\/1.1 50\d|node_modules|is not a |Cannot read/);
      }
    },
  );
  expect([...statuses]).toEqual(expect.arrayContaining(["101", "200", "400", "404", "526"]));
});
