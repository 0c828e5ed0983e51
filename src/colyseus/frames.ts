import { getMessageBytes, Protocol } from "@colyseus/core";

/** A message as the bytes of a frame, which can be sent to many clients. */
export const messageFrame = (type: string, message: unknown): Uint8Array =>
  getMessageBytes.raw(Protocol.ROOM_DATA, type, message);

/** It copies the operations, so the frame can wait in a queue while others are written. */
function operationsFrame(code: number, operations: Uint8Array): Uint8Array {
  const frame = Buffer.allocUnsafe(operations.length + 1);
  frame[0] = code;
  frame.set(operations, 1);
  return frame;
}

/** A whole state as a frame. */
export const stateFrame = (operations: Uint8Array): Uint8Array =>
  operationsFrame(Protocol.ROOM_STATE, operations);

/** A patch as a frame, or nothing if it is empty. */
export const patchFrame = (operations: Uint8Array): Uint8Array | undefined =>
  operations.length > 0 ? operationsFrame(Protocol.ROOM_STATE_PATCH, operations) : undefined;
