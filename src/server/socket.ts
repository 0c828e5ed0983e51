import type { Socket } from "node:net";
import { WebSocket } from "ws";

/** The first byte of a whole binary frame. */
const BINARY = 0x82;
/** A frame of this length or more has its length in two further bytes. */
const LONG = 126;
/** A usual step's patch, update and answer fit. */
const FIRST_BYTES = 256;
/** Past this, copying a frame would cost more than a write of its own. */
const MOST_BYTES = 16_384;
/** What a close frame has room for. */
const REASON_BYTES = 123;

const gathering: GatheringSocket[] = [];

function writeAll(): void {
  for (const socket of gathering.splice(0)) socket.flush();
}

/** `ws` throws on a longer reason, and Colyseus quotes clients in some where nothing would catch it. */
function fitted(reason: string): Buffer {
  const bytes = Buffer.alloc(REASON_BYTES);
  return bytes.subarray(0, new TextEncoder().encodeInto(reason, bytes).written);
}

/**
 * A server's WebSocket that holds its frames until the promises now under way have run, and then
 * writes them as one piece. It does not compress.
 */
export class GatheringSocket extends WebSocket {
  /** Private to `ws`. A test pins it. */
  declare readonly _socket: Socket;
  private bytes: Buffer | undefined = undefined;
  private length = 0;

  override send(data: unknown, options?: unknown, sent?: unknown): void {
    const plain = sent === undefined && (options as { binary?: boolean })?.binary === true;
    if (plain && data instanceof Uint8Array && data.length < MOST_BYTES) {
      this.gather(data);
    } else {
      this.flush();
      super.send(data as Uint8Array, options as object, sent as () => void);
    }
  }

  override close(code?: number, reason?: string | Buffer): void {
    this.flush();
    super.close(code, typeof reason === "string" ? fitted(reason) : reason);
  }

  /** Writes what has been gathered, unless it is too late for that. */
  flush(): void {
    const { bytes, length } = this;
    this.bytes = undefined;
    this.length = 0;
    if (bytes && this.readyState === WebSocket.OPEN) this._socket.write(bytes.subarray(0, length));
  }

  /** Copies a frame at once, as Colyseus's own serializer reuses its buffer. */
  private gather(frame: Uint8Array): void {
    if (this.length >= MOST_BYTES) this.flush();
    const start = this.length + (frame.length < LONG ? 2 : 4);
    const end = start + frame.length;
    let { bytes } = this;
    if (!bytes && gathering.push(this) === 1) process.nextTick(writeAll);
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
}
