import { encode } from "@colyseus/schema";
import type { Primitive } from "./shape.ts";

const SWITCH_TO_STRUCTURE = 255;
const TYPE_ID = 213;
const FLOAT64 = 0xcb;
/** More than any operation takes, apart from its text. */
const LONGEST_OPERATION = 32;

type Write = (bytes: Uint8Array, value: unknown, cursor: { offset: number }) => void;

/** Writes operations in Schema's wire format, into a scratch buffer that grows as needed. */
export class Patch {
  offset = 0;
  private bytes = new Uint8Array(4096);
  private target = 0;

  /** Starts afresh. Operations go to the root until another target is named. */
  begin(): void {
    this.offset = 0;
    this.target = 0;
  }

  /** Starts an operation on the object or collection that the client knows as `ref`. */
  operation(ref: number, code: number): void {
    this.reserve(LONGEST_OPERATION);
    if (ref !== this.target) {
      this.bytes[this.offset++] = SWITCH_TO_STRUCTURE;
      this.value("number", ref);
      this.target = ref;
    }
    this.bytes[this.offset++] = code;
  }

  value(primitive: Primitive, value: unknown): void {
    if (primitive === "string") {
      this.reserve((value as string).length * 3 + LONGEST_OPERATION);
    } else if (primitive === "number" && value !== ((value as number) | 0)) {
      // Schema would round a "number" to 32 bits whenever that comes close.
      this.bytes[this.offset++] = FLOAT64;
      encode.float64(this.bytes, value as number, this);
      return;
    }
    (encode[primitive] as Write)(this.bytes, value, this);
  }

  /** Follows a reference with its class, where its collection holds more than one. */
  typeId(id: number): void {
    this.reserve(LONGEST_OPERATION);
    this.bytes[this.offset++] = TYPE_ID;
    this.value("number", id);
  }

  /** What has been written. The next patch overwrites it, so copy it before it is queued. */
  written(): Uint8Array {
    return this.bytes.subarray(0, this.offset);
  }

  private reserve(length: number): void {
    if (this.offset + length <= this.bytes.length) return;
    const larger = new Uint8Array((this.offset + length) * 2);
    larger.set(this.bytes);
    this.bytes = larger;
  }
}
