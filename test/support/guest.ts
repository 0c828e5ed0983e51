import { Client } from "@colyseus/sdk";
import { onTestFinished } from "vitest";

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
