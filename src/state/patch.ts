import { encode } from "@colyseus/schema";
import type { Primitive } from "./shape.ts";

const SWITCH_TO_STRUCTURE = 255;
const TYPE_ID = 213;
const FLOAT64 = 0xcb;
/** An upper bound on the size of one operation, not counting its strings. */
const MAX_OPERATION_BYTES = 32;

type Write = (bytes: Uint8Array, value: unknown, cursor: { offset: number }) => void;

/** Writes operations in Schema's wire format, into a scratch buffer that grows as needed. */
export class Patch {
  offset = 0;
  private bytes = new Uint8Array(4096);
  private target = 0;

  /** Starts a new patch. A decoder begins each patch at the root, whose `ref` is 0. */
  begin(): void {
    this.offset = 0;
    this.target = 0;
  }

  /** Starts an operation on the object or collection that the client knows as `ref`. */
  operation(ref: number, code: number): void {
    this.reserve(MAX_OPERATION_BYTES);
    if (ref !== this.target) {
      this.bytes[this.offset++] = SWITCH_TO_STRUCTURE;
      this.value("number", ref);
      this.target = ref;
    }
    this.bytes[this.offset++] = code;
  }

  value(primitive: Primitive, value: unknown): void {
    if (primitive === "string") {
      this.reserve((value as string).length * 3 + MAX_OPERATION_BYTES);
    } else if (primitive === "number" && value !== ((value as number) | 0)) {
      // Schema would send a "number" as a float32 if that is close, and so lose precision.
      this.bytes[this.offset++] = FLOAT64;
      encode.float64(this.bytes, value as number, this);
      return;
    }
    (encode[primitive] as Write)(this.bytes, value, this);
  }

  /** Writes the class of the reference just written, for a map that holds several classes. */
  typeId(id: number): void {
    this.reserve(MAX_OPERATION_BYTES);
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
