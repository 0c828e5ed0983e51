import { Room } from "@colyseus/sdk";
import { Client } from "facedown/client";
import { expect, onTestFinished, test, vi } from "vitest";
import { AuctionRoom, auction, ClubRoom } from "../room/auction.ts";
import { roomOf } from "../room/wire.ts";
import { testServer } from "../support/server.ts";

const { url } = await testServer({ rooms: [AuctionRoom, ClubRoom] });

async function opened(joining) {
  const session = await joining;
  onTestFinished(() => session.close());
  return session;
}

/** Ada signs in, and Bo joins her with no token. */
async function sitDown(options) {
  const clients = [new Client(url), new Client(url)];
  await clients[0].signIn("Ada");
  const ada = await opened(clients[0].create(auction.spec, options));
  const bo = await opened(clients[1].join("auction", ada.id));
  await expect.poll(() => ada.turn).not.toBeNull();
  return { clients, ada, bo };
}

const socketOf = ({ id, room }) => roomOf(id).clients.getById(room.sessionId).ref;

test("a session is whole when it opens, and each client keeps a token of its own", async () => {
  const { clients, ada, bo } = await sitDown({ turnSeconds: 600 });
  expect(bo).toMatchObject({ game: "auction", seat: 1, status: "connected", waiting: [0, 1] });
  expect(bo.state).toMatchObject({
    phase: "bid",
    seats: [{ name: "Ada" }, { note: expect.stringContaining("secret") }],
  });
  expect(bo.deadlines).toEqual({ 0: ada.turn.deadline, 1: bo.turn.deadline });
  const names = await Promise.all(clients.map(async (client) => (await client.get("/me")).name));
  expect(names).toEqual(bo.state.seats.map(({ name }) => name));
  expect(new Client(url).token).toBeUndefined();
});

test("moves, actions and chat resolve to their answer, and refusals are values", async () => {
  const { clients, ada, bo } = await sitDown();
  const heard = [];
  bo.on("update", ({ events }) => heard.push(...events));
  bo.on("chat", (line) => heard.push(line));
  const before = ada.state;

  expect(await ada.move("bid", { amount: 99 })).toMatchObject({ code: "bad-args" });
  expect(await ada.move("bid", { amount: 3 })).toEqual({ step: 3 });
  expect([before.step, ada.state.step, ada.chosen.args]).toEqual([2, 3, { amount: 3 }]);
  expect(await ada.move("bid", { amount: 4 })).toMatchObject({ code: "not-your-turn" });
  expect(await ada.act("wave")).toEqual({ step: 4 });
  expect(await ada.chat("")).toMatchObject({ code: "bad-args" });
  expect(await ada.chat("Hello")).toBeUndefined();
  await expect
    .poll(() => heard)
    .toMatchObject([
      { type: "waved", seat: 0 },
      { seat: 0, name: "Ada", text: "Hello" },
    ]);
  expect((await clients[0].replay(auction.spec, ada.id, 2)).state).toEqual(before);
});

test("an action whose answer is lost is sent again, and is taken once", async () => {
  const { ada, bo } = await sitDown();
  const statuses = [];
  ada.on("status", (status) => statuses.push(status));
  const socket = socketOf(ada);
  socket._socket.cork();
  const answer = ada.act("wave");
  await expect.poll(() => bo.state.step).toBe(3);
  socket.terminate();

  expect(await answer).toEqual({ step: 3 });
  expect([statuses, ada.state.step, ada.seat]).toEqual([["reconnecting", "connected"], 3, 0]);
});

test("a guest who joined with no token comes back to the same seat", async () => {
  const { ada, bo } = await sitDown();
  const connected = [];
  ada.on("state", ({ seats }) => connected.push(seats[1].connected));
  socketOf(bo).terminate();
  await expect.poll(() => connected).toEqual([false, true]);
  expect(await bo.move("bid", { amount: 1 })).toEqual({ step: 3 });
});

test("a connection that has gone silent is given up in 12 seconds, and its move is sent again", async () => {
  vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
  onTestFinished(() => void vi.useRealTimers());
  const { ada, bo } = await sitDown();
  const rooms = [ada.room, bo.room];
  socketOf(ada).pause();
  const answer = ada.move("bid", { amount: 1 });
  for (let pings = 0; pings < 2; pings++) {
    vi.advanceTimersByTime(6000);
    await bo.chat("Still here");
  }
  expect([ada.status, bo.status]).toEqual(["reconnecting", "connected"]);
  expect(await answer).toEqual({ step: 3 });
  expect([ada.room === rooms[0], bo.room === rooms[1]]).toEqual([false, true]);
});

test("a move is pending from the moment that it is made until it is answered", async () => {
  const { ada } = await sitDown();
  const heard = [];
  ada.on("pending", (pending) => heard.push(pending));
  const move = { name: "bid", args: { amount: 1 }, turn: ada.turn.id };
  const answer = ada.move("bid", { amount: 1 });
  expect(ada.pending).toEqual(move);
  await answer;
  expect([ada.pending, heard]).toEqual([null, [move, null]]);
});

test("a session whose seat is taken up elsewhere closes, and does not fight for it", async () => {
  const { clients, ada } = await sitDown();
  const second = await opened(clients[0].join("auction", ada.id));
  await expect.poll(() => ada.status).toBe("closed");
  expect(ada.reason).toContain("newer connection");
  expect(await ada.act("wave")).toEqual({ code: "unavailable", message: ada.reason });
  expect(await second.act("wave")).toEqual({ step: 3 });
});

test("a move that is far too large is refused, and not sent again for ever", async () => {
  const { ada } = await sitDown();
  expect(await ada.move("bid", { amount: "9".repeat(200_000) })).toEqual({
    code: "bad-args",
    message: expect.stringContaining("frameBytes"),
  });
  expect(await ada.move("bid", { amount: 1 })).toEqual({ step: 3 });
});

test("a rejoin sends a room's own options again", async () => {
  const client = new Client(url);
  const joins = vi.spyOn(AuctionRoom.prototype, "onJoin");
  onTestFinished(() => joins.mockRestore());
  const session = await opened(client.create("auction", { extra: { password: "swordfish" } }));
  socketOf(session).terminate();
  await expect
    .poll(() => joins.mock.calls.map(([, options]) => options.extra?.password))
    .toEqual(["swordfish", "swordfish"]);
});

test("a match of another game is refused by name", async () => {
  const { ada } = await sitDown();
  await expect(new Client(url).join("club", ada.id, { watch: true })).rejects.toThrow('"auction"');
});

/** Puts another handler in the place of the room's own for `act`. */
function answerActs({ id }, handler) {
  const { events } = roomOf(id).onMessageEvents;
  const [usual] = events.act;
  const standIn = vi.fn(handler ?? usual);
  events.act = [standIn];
  return standIn;
}

function shortenTimeout() {
  const usual = Room.defaultRequestTimeout;
  Room.defaultRequestTimeout = 50;
  const restore = () => void Object.assign(Room, { defaultRequestTimeout: usual });
  onTestFinished(restore);
  return restore;
}

test("a request whose handler keeps failing is given up, on the same connection", async () => {
  const { ada } = await sitDown();
  const { room } = ada;
  const handler = answerActs(ada, () => Promise.reject(new Error("The handler broke")));
  expect(await ada.act("wave")).toEqual({
    code: "unavailable",
    message: expect.stringContaining("The handler broke"),
  });
  expect([handler.mock.calls.length, ada.room === room]).toEqual([10, true]);
  expect(await ada.move("bid", { amount: 1 })).toEqual({ step: 3 });
});

test("a request that times out is sent again on a new connection", async () => {
  const { ada } = await sitDown();
  const { room } = ada;
  ada.on("status", shortenTimeout());
  answerActs(ada).mockImplementationOnce(() => new Promise(() => {}));
  expect(await ada.act("wave")).toEqual({ step: 3 });
  expect(ada.room).not.toBe(room);
});

test("arguments that cannot be sent are refused, and hold up nothing", async () => {
  const { ada } = await sitDown();
  const circle = {};
  circle.amount = circle;
  for (const args of [circle, { amount: 2n ** 70n }])
    expect(await ada.move("bid", args)).toMatchObject({ code: "bad-args" });
  expect(await ada.move("bid", { amount: 1 })).toEqual({ step: 3 });
});

test("a connection that is given up is closed without waiting for the server", async () => {
  const { ada } = await sitDown();
  const { room } = ada;
  const socket = socketOf(ada);
  onTestFinished(() => socket.terminate());
  // Nothing reaches the client, not even the close of a seat's older connection.
  socket._socket.cork();
  ada.on("status", shortenTimeout());
  expect(await ada.act("wave")).toEqual({ step: 3 });
  expect(room.connection.isOpen).toBe(false);
});

/** Answers a client's next HTTP call in the place of its server. */
function nextCall(client, answer) {
  const calls = vi.fn(fetch).mockImplementationOnce(answer);
  vi.spyOn(client.colyseus.http, "fetchFn", "get").mockReturnValue(calls);
  return calls;
}

const unanswered = (_url, { signal }) =>
  new Promise((_, reject) => signal?.addEventListener("abort", () => reject(signal.reason)));

test.each([
  ["its call", (client) => nextCall(client, unanswered)],
  [
    "its socket",
    (client) =>
      vi
        .spyOn(client.colyseus, "consumeSeatReservation")
        .mockImplementationOnce(() => new Promise(() => {})),
  ],
])("a rejoin is tried again if %s has no answer in five seconds", async (_, silence) => {
  const { clients, ada } = await sitDown();
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"], shouldAdvanceTime: true });
  onTestFinished(() => void vi.useRealTimers());
  const tries = silence(clients[0]);
  socketOf(ada).terminate();
  await expect.poll(() => tries.mock.calls.length).toBe(1);
  vi.advanceTimersByTime(5000);
  await expect.poll(() => ada.status).toBe("connected");
  expect(await ada.move("bid", { amount: 1 })).toEqual({ step: 3 });
});

test("a socket that was given up on and arrives after all does not cost the seat", async () => {
  const { clients, ada } = await sitDown();
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"], shouldAdvanceTime: true });
  onTestFinished(() => void vi.useRealTimers());
  const { colyseus } = clients[0];
  const consume = colyseus.consumeSeatReservation;
  let arrive = null;
  vi.spyOn(colyseus, "consumeSeatReservation").mockImplementationOnce(async (reservation) => {
    await new Promise((resolve) => {
      arrive = resolve;
    });
    return consume(reservation);
  });
  const statuses = [];
  ada.on("status", (status) => statuses.push(status));
  socketOf(ada).terminate();
  await expect.poll(() => arrive).not.toBeNull();
  vi.advanceTimersByTime(5000);
  await expect.poll(() => ada.status).toBe("connected");
  arrive();
  await expect.poll(() => statuses.length).toBeGreaterThan(2);
  expect(await ada.move("bid", { amount: 1 })).toEqual({ step: 3 });
});

test("closing a session calls off its rejoin, which would take the seat from a newer one", async () => {
  const { clients, ada } = await sitDown();
  const tries = nextCall(clients[0], unanswered);
  socketOf(ada).terminate();
  await expect.poll(() => tries.mock.calls.length).toBe(1);
  ada.close();
  expect(tries.mock.calls[0][1].signal?.aborted).toBe(true);
});

test.each([522, 525, 526])("a proxy's own status %i does not end a session", async (status) => {
  const { clients, ada } = await sitDown();
  const tries = nextCall(clients[0], async () => new Response("No origin", { status }));
  socketOf(ada).terminate();
  expect(await ada.act("wave")).toEqual({ step: 3 });
  expect(tries).toHaveBeenCalledTimes(2);
});

test("a rejoin that the server refuses for good ends the session", async () => {
  const { clients, ada } = await sitDown();
  clients[0].token = "no longer valid";
  socketOf(ada).terminate();
  await expect.poll(() => ada.status).toBe("closed");
  expect(ada.reason).toContain("Sign in again");
});
