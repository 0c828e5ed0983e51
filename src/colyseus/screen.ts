import { isUtf8 } from "node:buffer";
import {
  type Client,
  CloseCode,
  getMessageBytes,
  Protocol,
  ResponseStatus,
  type Room,
} from "@colyseus/core";
import { decode } from "@colyseus/schema";
import { Unpackr } from "msgpackr";
import { quote, type Refusal, refuse } from "../engine/refusal.ts";
import { type Limits, pastLimit } from "../process/limits.ts";
import type { Fields } from "../state/plain.ts";
import type { Connection } from "./connection.ts";
import { messageFrame } from "./frames.ts";
import { hasHandler, interceptFrames } from "./rooms.ts";

const LEAVE_MS = 2000;
const MAX_ECHOED_TYPE = 64;

const codeOf = (frame: Buffer) => (frame[0] ?? 0) & 0x1f;

// References are off: with them, a kilobyte can encode a value that takes for ever to walk.
const reader = new Unpackr({ useRecords: false, structuredClone: false });

/** Whether a value has more than some levels of lists and objects. */
export function nestsDeeperThan(levels: number, value: unknown): boolean {
  if (typeof value !== "object" || value === null || ArrayBuffer.isView(value)) return false;
  if (levels === 0) return true;
  for (const key in value) if (nestsDeeperThan(levels - 1, (value as Fields)[key])) return true;
  return false;
}

function checkPayload(bytes: Buffer, limits: Limits): Refusal | undefined {
  const tooDeep = () => pastLimit(limits, "nesting", "The message is nested too deeply");
  try {
    if (bytes.length === 0) return undefined;
    return nestsDeeperThan(limits.nesting, reader.unpack(bytes)) ? tooDeep() : undefined;
  } catch {
    const problem = "The message is not valid MessagePack, or is nested too deeply";
    return pastLimit(limits, "nesting", problem);
  }
}

/** Checks the limits on any frame, and the form of a message. Gives the refusal, if there is one. */
function checkFrame(room: Room, connection: Connection, frame: Buffer, cursor: { offset: number }) {
  const { limits } = connection.services;
  if (!connection.messages.take()) {
    if (!connection.refusals.take()) connection.expel("messagesPerSecond");
    return pastLimit(limits, "messagesPerSecond", "Too many messages");
  }
  if (frame.length > limits.frameBytes) {
    return pastLimit(limits, "frameBytes", "The message is too large");
  }
  const code = codeOf(frame);
  const isBytes = code === Protocol.ROOM_DATA_BYTES;
  if (code !== Protocol.ROOM_REQUEST && code !== Protocol.ROOM_DATA && !isBytes) return undefined;
  const type = readType(frame, cursor);
  if (type === undefined) return refuse("bad-args", "The message has no type.");
  if (!hasHandler(room, isBytes ? `_$b${type}` : type, code === Protocol.ROOM_REQUEST)) {
    return refuse("unknown-move", `This room takes no ${quote(type)} request.`);
  }
  return isBytes ? undefined : checkPayload(frame.subarray(cursor.offset), limits);
}

/** Whether a frame may go on to Colyseus. A refused request is answered here. */
function accepts(room: Room, connection: Connection, frame: Buffer): boolean {
  const code = codeOf(frame);
  // The stock client sends each of these once, and would wait for ever if it were dropped.
  if (code === Protocol.LEAVE_ROOM) {
    // Colyseus closes the socket only once Redis has counted the client out, which may be never.
    const { client } = connection;
    setTimeout(() => client.leave(CloseCode.CONSENTED), LEAVE_MS).unref();
    return true;
  }
  if (code === Protocol.JOIN_ROOM && connection.joining) return true;
  // Replies queue up too, for a client that only writes.
  if (!connection.expectReply()) return false;
  const cursor = { offset: 1 };
  const requestId = code === Protocol.ROOM_REQUEST ? decode.number(frame, cursor) : undefined;
  const refusal = checkFrame(room, connection, frame, cursor);
  if (!refusal) return true;
  connection.services.meter?.refused(refusal);
  if (requestId !== undefined && Number.isSafeInteger(requestId)) {
    const reply = getMessageBytes[Protocol.ROOM_RESPONSE];
    connection.send(reply(requestId, ResponseStatus.REJECTED, refusal));
  } else if (code === Protocol.ROOM_DATA) {
    // A flood gets no more of these than `connection.refusals` allows, and is then closed.
    const request = readType(frame, { offset: 1 })?.slice(0, MAX_ECHOED_TYPE) ?? "";
    connection.send(messageFrame("refused", { request, ...refusal }));
  }
  return false;
}

/**
 * Checks every frame that the rooms of a class receive, before Colyseus reads it. Colyseus would
 * close the connection on some bad frames, and end the process on others.
 */
export function screenFrames<R extends Room>(
  prototype: R,
  connectionOf: (room: R, client: Client) => Connection | undefined,
): void {
  interceptFrames(prototype, (room, client, frame, pass) => {
    const connection = connectionOf(room, client);
    if (connection?.client !== client || !connection.open) return;
    try {
      if (accepts(room, connection, frame)) pass();
    } catch (fault) {
      connection.services.log.error(
        { fault, match: room.roomId },
        "A message could not be handled",
      );
    }
  });
}

function readType(frame: Buffer, cursor: { offset: number }): string | undefined {
  if (!decode.stringCheck(frame, cursor)) return String(decode.number(frame, cursor));
  // Schema reads as many characters as a string claims to have, whether they are there or not.
  const prefix = frame[cursor.offset] as number;
  const sizeBytes = prefix < 0xc0 ? 0 : 2 ** (prefix - 0xd9);
  const start = cursor.offset + 1 + sizeBytes;
  if (start > frame.length) return undefined;
  const length = sizeBytes === 0 ? prefix & 0x1f : frame.readUIntLE(cursor.offset + 1, sizeBytes);
  // It also writes to the console about each string that is not UTF-8.
  const sound = start + length <= frame.length && isUtf8(frame.subarray(start, start + length));
  return sound ? decode.string(frame, cursor) : undefined;
}
