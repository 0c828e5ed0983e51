import { isUtf8 } from "node:buffer";
import { getMessageBytes, Protocol, ResponseStatus } from "@colyseus/core";
import { decode } from "@colyseus/schema";
import { Unpackr } from "msgpackr";
import { quote, type Refusal, refuse } from "../engine/refusal.ts";
import type { Fields } from "../state/plain.ts";
import type { Connection } from "./connection.ts";
import type { Host } from "./host.ts";
import { type Limits, pastLimit } from "./limits.ts";

const CODE_MASK = 0x1f;

// With references, a kilobyte can stand for a value that takes for ever to read.
const reader = new Unpackr({ useRecords: false, structuredClone: false });

/** Whether a value has more than some levels of lists and objects. */
export function nestsDeeperThan(levels: number, value: unknown): boolean {
  if (typeof value !== "object" || value === null || ArrayBuffer.isView(value)) return false;
  if (levels === 0) return true;
  for (const key in value) if (nestsDeeperThan(levels - 1, (value as Fields)[key])) return true;
  return false;
}

function checkPayload(bytes: Buffer, limits: Limits): Refusal | undefined {
  const tooDeep = () =>
    refuse("bad-args", pastLimit(limits, "nesting", "The message is nested too deeply"));
  try {
    if (bytes.length === 0) return undefined;
    return nestsDeeperThan(limits.nesting, reader.unpack(bytes)) ? tooDeep() : undefined;
  } catch (error) {
    const overflow = error instanceof RangeError && /call stack/.test(error.message);
    return overflow ? tooDeep() : refuse("bad-args", "The message is not valid MessagePack.");
  }
}

/**
 * Looks at a frame before Colyseus does, which would close the connection on some bad ones and end
 * the process on others. A refused request is answered, and any other refused frame is dropped.
 * The name of a limit means that the client is so far past it that it must be closed.
 */
export function screenFrame(
  connection: Connection,
  frame: Buffer,
  { limits, meter }: Pick<Host, "limits" | "meter">,
  handles: (type: string, isRequest: boolean) => boolean,
): "pass" | "refused" | "messagesPerSecond" | "sendQueueBytes" {
  const code = (frame[0] ?? 0) & CODE_MASK;
  const cursor = { offset: 1 };
  const requestId = code === Protocol.ROOM_REQUEST ? decode.number(frame, cursor) : undefined;
  const answer = (refusal: Refusal) => {
    meter?.refused(refusal);
    if (requestId !== undefined && Number.isSafeInteger(requestId)) {
      const reply = getMessageBytes[Protocol.ROOM_RESPONSE];
      connection.send(reply(requestId, ResponseStatus.REJECTED, refusal));
    }
    return "refused" as const;
  };

  // The stock client sends each of these once, and would wait for ever if it were dropped.
  if (code === Protocol.LEAVE_ROOM) return "pass";
  if (code === Protocol.JOIN_ROOM && connection.joining) return "pass";
  // Replies queue up too, for a client that only writes.
  connection.expectReply();
  if (connection.backlog > limits.sendQueueBytes) return "sendQueueBytes";
  if (!connection.messages.take()) {
    if (!connection.refusals.take()) return "messagesPerSecond";
    return answer(refuse("too-fast", pastLimit(limits, "messagesPerSecond", "Too many messages")));
  }
  if (frame.length > limits.frameBytes) {
    return answer(refuse("bad-args", pastLimit(limits, "frameBytes", "The message is too large")));
  }
  const isBytes = code === Protocol.ROOM_DATA_BYTES;
  if (code !== Protocol.ROOM_REQUEST && code !== Protocol.ROOM_DATA && !isBytes) return "pass";

  const type = readType(frame, cursor);
  if (type === undefined) return answer(refuse("bad-args", "The message has no type."));
  if (!handles(isBytes ? `_$b${type}` : type, code === Protocol.ROOM_REQUEST)) {
    return answer(refuse("unknown-move", `This room takes no ${quote(type)} request.`));
  }
  const refusal = isBytes ? undefined : checkPayload(frame.subarray(cursor.offset), limits);
  return refusal ? answer(refusal) : "pass";
}

function readType(frame: Buffer, cursor: { offset: number }): string | undefined {
  if (!decode.stringCheck(frame, cursor)) return String(decode.number(frame, cursor));
  // Schema reads as many characters as a string claims to have, whether they are there or not.
  const prefix = frame[cursor.offset] as number;
  const sizeBytes = prefix < 0xc0 ? 0 : 2 ** (prefix - 0xd9);
  const start = cursor.offset + 1 + sizeBytes;
  if (start > frame.length) return undefined;
  const length = sizeBytes === 0 ? prefix & 0x1f : frame.readUIntLE(cursor.offset + 1, sizeBytes);
  // And it writes to the console about each one that is not UTF-8.
  const sound = start + length <= frame.length && isUtf8(frame.subarray(start, start + length));
  return sound ? decode.string(frame, cursor) : undefined;
}
