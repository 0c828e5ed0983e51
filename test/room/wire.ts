import { once } from "node:events";
import { getMessageBytes, matchMaker, Protocol } from "@colyseus/core";
import { encode } from "@colyseus/schema";
import { serve } from "facedown/server";
import { pack, unpack } from "msgpackr";
import { expect, onTestFinished } from "vitest";
import { WebSocket } from "ws";
import { closeServer } from "../support/server.ts";

/** A server in this process for one test, with a database in memory. */
export async function serverFor(options) {
  const usual = { port: 0, host: "127.0.0.1", logLevel: "silent", databaseUrl: "sqlite::memory:" };
  const server = await serve({ ...usual, ...options });
  onTestFinished(() => closeServer(server));
  return server;
}

/** The room that hosts a match in this process. */
export const roomOf = (id) => matchMaker.getLocalRoomById(id);

/** Posts JSON, and gives the status with the fields of the answer. */
export async function post(url, path, body, headers = {}) {
  const response = await fetch(url + path, {
    method: "POST",
    headers: { "content-type": "application/json", ...headers },
    body: JSON.stringify(body),
  });
  return { status: response.status, ...(await response.json()) };
}

/** The first half of a join: it holds a place, and opens no socket. */
export const reserve = (url, method, name, options = {}, token = undefined) =>
  post(url, `/matchmake/${method}/${name}`, options, token && { authorization: `Bearer ${token}` });

/** A request's frame. A Buffer is taken to be its payload's bytes. */
export function requestFrame(id, type, payload) {
  const head = Buffer.alloc(type.length * 3 + 16, Protocol.ROOM_REQUEST);
  const cursor = { offset: 1 };
  encode.number(head, id, cursor);
  encode.string(head, type, cursor);
  const body = Buffer.isBuffer(payload) ? payload : pack(payload);
  return Buffer.concat([head.subarray(0, cursor.offset), body]);
}

/** A plain message's frame. */
export const messageFrame = (type, payload) =>
  getMessageBytes.raw(Protocol.ROOM_DATA, type, payload);

/** The second half of a join, with a bare socket that sends whatever it is told to. */
export async function bareSocket(url, reservation, { acknowledge = true, ...options } = {}) {
  const { processId, roomId, sessionId } = reservation;
  const address = `${url.replace("http", "ws")}/${processId}/${roomId}?sessionId=${sessionId}`;
  const socket = new WebSocket(address, options);
  const bare = {
    socket,
    sessionId,
    frames: [],
    closed: undefined,
    acknowledge: () => socket.send(Buffer.from([Protocol.JOIN_ROOM])),
    /** The answer to the request with an id below 128, once it has come. */
    async answer(id) {
      const find = () =>
        bare.frames.find((frame) => frame[0] === Protocol.ROOM_RESPONSE && frame[1] === id);
      await expect.poll(() => find() ?? bare.closed).toBeDefined();
      return find() ? unpack(find().subarray(3)) : bare.closed;
    },
    request(id, type, payload) {
      socket.send(requestFrame(id, type, payload));
      return bare.answer(id);
    },
  };
  socket.on("message", (frame) => bare.frames.push(frame));
  socket.on("close", (code, reason) => {
    bare.closed = { code, reason: String(reason) };
  });
  socket.on("error", () => {});
  onTestFinished(() => socket.terminate());
  await once(socket, "message");
  if (acknowledge) {
    bare.acknowledge();
    await once(socket, "message");
  }
  return bare;
}

/** A spectator on a bare socket. */
export const bareSpectator = async (url, id, options) =>
  bareSocket(url, await reserve(url, "joinById", id, { watch: true }), options);
