import type { Socket } from "node:net";
import { WebSocket } from "ws";

/** A `ws` socket with the TCP socket under it, which is private to `ws`. A test pins it. */
export type RawSocket = WebSocket & { _socket: Socket };

/** The first byte of a whole binary frame. */
const BINARY = 0x82;
/** A frame of this length or more has its length in two further bytes. */
const LONG = 126;
/** Enough for a usual step's patch, update and answer. */
const FIRST_BYTES = 256;
/** Past this, copying a frame would cost more than a write of its own. */
const MAX_BYTES = 16_384;
/** The longest reason that a close frame can carry. */
const REASON_BYTES = 123;

const pending: Batch[] = [];

function flushAll(): void {
  for (const batch of pending.splice(0)) batch.flush();
}

/** The frames that one socket has yet to write. */
class Batch {
  private bytes: Buffer | undefined = undefined;
  private length = 0;

  constructor(private readonly socket: RawSocket) {}

  /** Copies the frame at once, because Colyseus's own serializer reuses its buffer. */
  add(frame: Uint8Array): void {
    if (this.length >= MAX_BYTES) this.flush();
    const start = this.length + (frame.length < LONG ? 2 : 4);
    const end = start + frame.length;
    let { bytes } = this;
    if (!bytes && pending.push(this) === 1) process.nextTick(flushAll);
    if (!bytes || bytes.length < end) {
      bytes = Buffer.allocUnsafe(Math.max(FIRST_BYTES, end * 2));
      this.bytes?.copy(bytes, 0, 0, this.length);
      this.bytes = bytes;
    }
    bytes[this.length] = BINARY;
    bytes[this.length + 1] = Math.min(frame.length, LONG);
    if (frame.length >= LONG) bytes.writeUInt16BE(frame.length, this.length + 2);
    bytes.set(frame, start);
    this.length = end;
  }

  flush(): void {
    const { socket, bytes, length } = this;
    this.bytes = undefined;
    this.length = 0;
    if (!bytes || socket.readyState !== WebSocket.OPEN) return;
    socket._socket.write(bytes.subarray(0, length));
  }
}

/** Cuts a close reason to fit. `ws` throws on a longer one, where Colyseus would not catch it. */
export function fitted(reason: string): Buffer {
  const bytes = Buffer.alloc(REASON_BYTES);
  return bytes.subarray(0, new TextEncoder().encodeInto(reason, bytes).written);
}

/**
 * Makes a server's socket hold its frames until the promises now under way have run, and then write
 * them in one piece. So a step's patch, update and answer cost one system call. A socket that is
 * not from `ws`, that compresses or that batches already is left as it is.
 */
export function batchFrames(given: object): void {
  const socket = given as RawSocket;
  if (!socket._socket || socket.extensions || Object.hasOwn(socket, "send")) return;
  const batch = new Batch(socket);
  const { send, close } = socket;
  socket.send = (data: unknown, options?: unknown, sent?: unknown) => {
    const plain = sent === undefined && (options as { binary?: boolean })?.binary === true;
    if (plain && data instanceof Uint8Array && data.length < MAX_BYTES) return batch.add(data);
    batch.flush();
    send.call(socket, data as Uint8Array, options as object, sent as () => void);
  };
  socket.close = (code, reason) => {
    batch.flush();
    close.call(socket, code, typeof reason === "string" ? fitted(reason) : reason);
  };
}
