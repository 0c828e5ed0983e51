import { Client } from "@colyseus/sdk";
import { onTestFinished } from "vitest";
import { randomMove } from "../../src/engine/offers.ts";

const MAY_TRY_RECONNECT = 4010;

/** Records all that a room of the stock client receives, with a copy of the state at each update. */
export async function observe(room) {
  const waiters = new Set();
  const seen = {
    room,
    updates: [],
    states: [],
    chat: [],
    closed: undefined,
    get update() {
      return seen.updates.at(-1);
    },
    get state() {
      return room.state.toJSON();
    },
    /** Every byte received, as text to search. Only for rooms that a `stockClient` joined. */
    get bytes() {
      return Buffer.concat(room.frames).toString("latin1");
    },
    /** Resolves as soon as a condition holds. It is tried after each thing that arrives. */
    until: (holds) =>
      new Promise((resolve) => {
        const waiter = () => holds(seen) && waiters.delete(waiter) && resolve(seen);
        waiters.add(waiter);
        waiter();
      }),
    /** Resolves to `{ step }`, or to the refusal. */
    request: (type, message) =>
      room.request(type, message).catch((error) => error.reason ?? Promise.reject(error)),
    move: (name, args = {}) => seen.request("move", { turn: seen.update.turn?.id, name, args }),
    act: (name, args = {}) => seen.request("act", { id: crypto.randomUUID(), name, args }),
    /** Cuts the connection. Resolves to a function that lets the SDK reconnect by itself. */
    async drop() {
      Object.assign(room.reconnection, { enabled: true, minUptime: 0, minDelay: 0, delay: 0 });
      const { connection } = room;
      const options = await new Promise((resolve) => {
        connection.reconnect = resolve;
        connection.close(MAY_TRY_RECONNECT);
      });
      delete connection.reconnect;
      return () => {
        const before = seen.updates.length;
        connection.reconnect(options);
        return seen.until(() => seen.updates.length > before || seen.closed);
      };
    },
  };
  const noting =
    (note) =>
    (...values) => {
      note(...values);
      for (const waiter of [...waiters]) waiter();
    };
  room.reconnection.enabled = false;
  room.onMessage(
    "update",
    noting((update) => seen.updates.push(update) && seen.states.push(seen.state)),
  );
  room.onMessage(
    "chat",
    noting((line) => seen.chat.push(line)),
  );
  room.onStateChange(noting(() => {}));
  room.onLeave(noting((code, reason) => Object.assign(seen, { closed: { code, reason } })));
  onTestFinished(async () => {
    room.reconnection.enabled = false;
    if (room.connection.isOpen) await room.leave();
  });
  await seen.until(() => seen.update || seen.closed);
  return seen;
}

/** A stock client with a token of its own, or with none. */
export function stockClient(url, token) {
  const client = new Client(url);
  client.auth.token = token;
  client.createRoom = (...given) => {
    const room = Client.prototype.createRoom.apply(client, given);
    const receive = room.onMessageCallback;
    room.frames = [];
    room.onMessageCallback = (event) => {
      room.frames.push(Buffer.from(new Uint8Array(event.data)));
      receive.call(room, event);
    };
    return room;
  };
  return client;
}

/** A signed-in user of the stock client. Call it inside a test, which then cleans up after it. */
export async function guest(url, name, token) {
  const client = stockClient(url, token);
  if (!token) await client.auth.signInAnonymously({ name });
  const headers = { authorization: `Bearer ${client.auth.token}` };
  return {
    client,
    token: client.auth.token,
    create: async (game, options) => observe(await client.create(game, options)),
    joinOrCreate: async (game, options) => observe(await client.joinOrCreate(game, options)),
    joinById: async (id, options) => observe(await client.joinById(id, options)),
    fetch: (path) => fetch(url + path, { headers }),
    get: async (path) => (await fetch(url + path, { headers })).json(),
  };
}

/** Resolves once each of some observed rooms has been told of a step. */
export const reach = (observed, step) =>
  Promise.all(observed.map((seen) => seen.until(({ update }) => update.step >= step)));

/** Makes random moves for some observed seats, until the match is over or `most` are made. */
export async function playAtRandom(seats, chance, most = Number.POSITIVE_INFINITY) {
  for (let made = 0; made < most; made++) {
    const seat = await Promise.race(
      seats.map((seen) => seen.until(({ update, room }) => update.turn || room.state.over)),
    );
    if (seat.room.state.over) return;
    const { name, args } = randomMove(seat.update.turn.offers, chance);
    const answer = await seat.move(name, args);
    if (answer.code) throw new Error(`An offered move was refused: ${answer.message}`);
    await reach(seats, answer.step);
  }
}
