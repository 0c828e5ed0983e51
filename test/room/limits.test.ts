import { describe, expect, onTestFinished, test, vi } from "vitest";
import { DEFAULT_LIMITS } from "../../src/process/limits.ts";
import { readSettings } from "../../src/server/settings.ts";
import { guest, reach, stockClient } from "../support/guest.ts";
import { AuctionRoom, guests, startAuction } from "./auction.ts";
import { bareSpectator, post, requestFrame, reserve, roomOf, serverFor } from "./wire.ts";

const limitedTo = async (limits, more) =>
  (await serverFor({ rooms: [AuctionRoom], limits, ...more })).url;
const naming = (limit) => expect.stringContaining(`limit ${limit}`);
const nested = (levels) => (levels === 0 ? 0 : [nested(levels - 1)]);
const times = (count, make) => Promise.all(Array.from({ length: count }, (_, at) => make(at)));
const isIn = (id, { sessionId }) => roomOf(id).clients.some((c) => c.sessionId === sessionId);

describe("frameBytes", () => {
  test("a frame past it is refused, and one far past it closes the connection", async () => {
    const { ada, bo } = await startAuction(await limitedTo({ frameBytes: 1000 }));
    const padded = (length) => ({ text: "hello", pad: "x".repeat(length) });
    expect(await ada.request("chat", padded(900))).toEqual({});
    expect(await ada.request("chat", padded(1000))).toMatchObject({
      code: "bad-args",
      message: naming("frameBytes: 1000"),
    });
    ada.room.send("chat", padded(100_000));
    await ada.until(({ closed }) => closed);
    expect(ada.closed).toMatchObject({ code: 1009, reason: naming("frameBytes: 1000") });
    expect(await bo.move("bid", { amount: 1 })).toEqual({ step: 3 });
  });

  test.each(["/auth/anonymous", "/matchmake/create/auction"])("%s holds to it", async (path) => {
    const url = await limitedTo({ frameBytes: 1000 });
    expect(await post(url, path, { name: "x".repeat(1000) })).toMatchObject({
      status: 413,
      error: naming("frameBytes: 1000"),
    });
  });
});

test("nesting, in a message and in the options of a join", async () => {
  const url = await limitedTo({ nesting: 4 });
  const { id, ada } = await startAuction(url);
  expect(await ada.request("chat", { text: "hi", pad: nested(3) })).toEqual({});
  const refusal = { code: "bad-args", message: naming("nesting: 4") };
  expect(await ada.request("chat", { text: "hi", pad: nested(4) })).toMatchObject(refusal);

  const abyss = Buffer.concat([Buffer.alloc(16_000, 0x91), Buffer.from([0])]);
  expect(await (await bareSpectator(url, id)).request(1, "move", abyss)).toMatchObject(refusal);

  const watch = (extra) => reserve(url, "joinById", id, { watch: true, extra });
  expect(await watch(nested(3))).toMatchObject({ status: 200 });
  expect(await watch(nested(4))).toMatchObject({ status: 526, error: naming("nesting: 4") });
});

describe("messagesPerSecond", () => {
  test("a burst past it is refused, and the client may go on a moment later", async () => {
    const { ada, bo } = await startAuction(await limitedTo({ messagesPerSecond: 10 }));
    const answers = await times(100, () => ada.move("pass"));
    expect(answers[0].code).toBe("unknown-move");
    expect(answers).toContainEqual(
      expect.objectContaining({ code: "too-fast", message: naming("messagesPerSecond: 10") }),
    );
    expect(await bo.move("bid", { amount: 1 })).toEqual({ step: 3 });
    await expect.poll(() => ada.move("bid", { amount: 1 }), { interval: 100 }).toEqual({ step: 4 });
  });

  test("a flood closes the connection, and the seat is kept", async () => {
    const { id, users, ada } = await startAuction(await limitedTo({ messagesPerSecond: 10 }));
    for (let sent = 0; sent < 2000; sent++) ada.room.send("move", {});
    await ada.until(({ closed }) => closed);
    expect(ada.closed).toMatchObject({ code: 4102, reason: naming("messagesPerSecond: 10") });
    expect((await users[0].joinById(id)).update.seat).toBe(0);
  });

  test("a stored move counts a tenth, and a line of chat ten", async () => {
    const { ada, bo, bid } = await startAuction(await limitedTo({ messagesPerSecond: 10 }));
    await bid();
    for (let made = 0; made < 100; made++) {
      expect(await ada.move("boast", { words: ["big"] })).toHaveProperty("step");
    }
    const answers = await times(8, () => bo.request("chat", "hi"));
    expect(answers).toContainEqual(expect.objectContaining({}));
    expect(answers).toContainEqual(
      expect.objectContaining({ code: "too-fast", message: naming("messagesPerSecond") }),
    );
  });

  test("the first repeat of a stored move counts a tenth too, and later ones in full", async () => {
    const { ada, bid } = await startAuction(await limitedTo({ messagesPerSecond: 10 }));
    await bid();
    let request = {};
    for (let made = 0; made < 50; made++) {
      request = { turn: ada.update.turn.id, name: "boast", args: { words: ["big"] } };
      const { step } = await ada.request("move", request);
      expect(await ada.request("move", request)).toEqual({ step });
    }
    const answers = [];
    while (answers.length < 100)
      answers.push(...(await times(5, () => ada.request("move", request))));
    expect(answers).toContainEqual(
      expect.objectContaining({ code: "too-fast", message: naming("messagesPerSecond") }),
    );
  });

  test("a client that has spent its allowance can still finish joining", async () => {
    const url = await limitedTo({ messagesPerSecond: 1 });
    const { id } = await startAuction(url);
    const eager = await bareSpectator(url, id, { acknowledge: false });
    for (const at of [1, 2, 3]) eager.socket.send(requestFrame(at, "move", {}));
    eager.acknowledge();
    expect(await eager.answer(1)).toMatchObject({ code: "not-seated" });
  });
});

describe("signInsPerMinute", () => {
  const signIn = (url, headers) => post(url, "/auth/anonymous", {}, headers);
  const statuses = async (url, claims) => {
    const found = [];
    for (const claim of claims) {
      found.push((await signIn(url, { "x-forwarded-for": claim, "x-real-ip": claim })).status);
    }
    return found;
  };

  test("counts sign-ins and joins with no token", async () => {
    const url = await limitedTo({ signInsPerMinute: 2 });
    const ada = await guest(url, "Ada");
    expect(await reserve(url, "create", "auction")).toMatchObject({ status: 200 });
    const cause = naming("signInsPerMinute: 2");
    expect(await signIn(url)).toMatchObject({ status: 429, error: cause });
    await expect(stockClient(url).create("auction")).rejects.toMatchObject({ message: cause });
    expect((await ada.create("auction")).update.seat).toBe(0);
  });

  test("believes no header about the address by default", async () => {
    const url = await limitedTo({ signInsPerMinute: 1 });
    expect(await statuses(url, ["10.0.0.1", "10.0.0.2"])).toEqual([200, 429]);
  });

  test("behind a trusted proxy, believes only what that proxy added", async () => {
    const url = await limitedTo({ signInsPerMinute: 1 }, { trustProxy: 1 });
    const claims = ["10.0.0.1", "10.0.0.2", "10.0.0.1", "10.9.9.9, 10.0.0.2"];
    expect(await statuses(url, claims)).toEqual([200, 200, 429, 429]);
  });
});

test("requestsPerMinute holds each user's joins and reads, and nobody else's", async () => {
  const url = await limitedTo({ requestsPerMinute: 2 });
  const [ada, bo] = await guests(url, "Ada", "Bo");
  const cause = naming("requestsPerMinute: 2");
  await times(2, () => ada.create("auction"));
  await expect(ada.create("auction")).rejects.toMatchObject({ code: 429, message: cause });
  expect(await times(2, () => ada.get("/games/auction"))).toMatchObject([
    { length: 2 },
    { length: 2 },
  ]);
  expect(await ada.get("/games/auction")).toMatchObject({ error: cause });
  expect((await bo.create("auction")).update.seat).toBe(0);
});

test.each([
  ["POST", "/matchmake/joinById/BCDFGH"],
  ["POST", "/games/auction/BCDFGH/join"],
  ["GET", "/codes/BCDFGH"],
])("requestsPerMinute holds an address that guesses codes by %s %s", async (method, path) => {
  const url = await limitedTo({ requestsPerMinute: 2 });
  const statuses = [];
  for (const { token } of await guests(url, "Ada", "Bo", "Cy")) {
    const headers = { authorization: `Bearer ${token}` };
    statuses.push((await fetch(url + path, { method, headers })).status);
  }
  expect(statuses.map((status) => status === 429)).toEqual([false, false, true]);
});

test("matchesPerUser counts unfinished seats, and never bars the way back to one", async () => {
  const url = await limitedTo({ matchesPerUser: 2 });
  const [ada, bo] = await guests(url, "Ada", "Bo");
  const [first, second] = await times(2, () => ada.create("auction"));
  const { roomId } = (await bo.create("auction")).room;
  const refusal = { message: naming("matchesPerUser: 2") };
  await expect(ada.create("auction")).rejects.toMatchObject(refusal);
  await expect(ada.joinOrCreate("auction", { seats: 3 })).rejects.toMatchObject(refusal);
  await expect(ada.joinById(roomId)).rejects.toMatchObject(refusal);

  expect((await ada.joinById(roomId, { watch: true })).update.seat).toBeNull();
  expect((await ada.joinById(first.room.roomId)).update.seat).toBe(0);
  await second.act("leave");
  expect((await ada.joinById(roomId)).update.seat).toBe(1);
});

test("spectators counts those on their way in, and leaves the seats alone", async () => {
  const { id, users, cy } = await startAuction(await limitedTo({ spectators: 3 }));
  const watch = () => users[2].joinById(id, { watch: true });
  const outcomes = await times(5, () =>
    watch().then(
      () => "in",
      ({ message }) => message,
    ),
  );
  expect(outcomes.filter((outcome) => outcome !== "in")).toEqual(
    Array(3).fill(naming("spectators: 3")),
  );
  expect((await users[0].joinById(id)).update.seat).toBe(0);
  await cy.room.leave();
  expect((await watch()).update.seat).toBeNull();
});

test("nameLength and chatLength count characters", async () => {
  const url = await limitedTo({ nameLength: 3, chatLength: 4 });
  const seen = await (await guest(url, "🂡🂡🂡")).create("auction");
  await expect(guest(url, "Adam")).rejects.toThrow("limit nameLength: 3");
  await expect(stockClient(url).create("auction", { name: "Adam" })).rejects.toThrow("nameLength");
  expect(await seen.request("chat", "🂡🂡🂡🂡")).toEqual({});
  expect(await seen.request("chat", "hello")).toMatchObject({
    code: "bad-args",
    message: naming("chatLength: 4"),
  });
});

describe("sendQueueBytes", () => {
  test.each([
    ["stops reading", true],
    ["never finishes joining", false],
  ])("a client that %s is closed, and the match goes on", async (_, acknowledge) => {
    const url = await limitedTo({ sendQueueBytes: 500_000 });
    const { id, ada, bo, bid } = await startAuction(url);
    await bid();
    const stalled = await bareSpectator(url, id, { acknowledge });
    stalled.socket.pause();
    for (let shouts = 0; shouts < 500 && isIn(id, stalled); shouts++) {
      await reach([bo], (await ada.move("shout", { length: 100_000 })).step);
    }
    stalled.socket.resume();
    await expect
      .poll(() => stalled.closed)
      .toMatchObject({ code: 4102, reason: naming("sendQueueBytes") });
    expect(await ada.move("pass")).toHaveProperty("step");
  });

  test("answers count, for a client that asks without ever finishing its join", async () => {
    const url = await limitedTo({ sendQueueBytes: 5000 });
    const { id } = await startAuction(url);
    const asker = await bareSpectator(url, id, { acknowledge: false });
    for (let at = 0; at < 150; at++) asker.socket.send(requestFrame(at, "move", {}));
    await expect
      .poll(() => asker.closed)
      .toMatchObject({ code: 4102, reason: naming("sendQueueBytes") });
  });

  test("`ws` itself cuts off a client that pings and never reads", async () => {
    const url = await limitedTo({ sendQueueBytes: 5000 });
    const { id } = await startAuction(url);
    const pinger = await bareSpectator(url, id);
    const { ref } = roomOf(id).clients.getById(pinger.sessionId);
    // As if the system's buffers were full, which would take tens of thousands of pings.
    ref._socket.cork();
    for (let at = 0; at < 200; at++) pinger.socket.ping(Buffer.alloc(125));
    await expect.poll(() => pinger.closed).toBeDefined();
  });
});

test("a tab that only answers pings for five minutes keeps its connection and its seat", async () => {
  vi.useFakeTimers({
    toFake: ["setTimeout", "clearTimeout", "setInterval", "clearInterval", "Date", "performance"],
  });
  onTestFinished(() => void vi.useRealTimers());
  const { url } = await serverFor({ rooms: [AuctionRoom] });
  const { id, ada, bo } = await startAuction(url);
  const dead = await bareSpectator(url, id, { autoPong: false });

  for (let seconds = 0; seconds < 300; seconds += 10) {
    await vi.advanceTimersByTimeAsync(10_000);
    // Time for the pings, and then their answers, to cross the sockets.
    for (const text of ["Hello?", "Ada?"]) await bo.request("chat", text);
  }
  expect(dead.closed).toMatchObject({ code: 1006 });
  expect(ada.closed).toBeUndefined();
  expect(bo.state.seats[0]).toMatchObject({ status: "playing", connected: true });
  expect(await ada.move("bid", { amount: 1 })).toEqual({ step: 3 });
});

test("every limit has a variable, which takes a whole number from 1 up", () => {
  for (const name of Object.keys(DEFAULT_LIMITS)) {
    const variable = `LIMIT_${name.replace(/[A-Z]/g, "_$&").toUpperCase()}`;
    expect(readSettings({}, { [variable]: "7" }).limits[name]).toBe(7);
    expect(() => readSettings({}, { [variable]: "0" })).toThrow(variable);
  }
});
