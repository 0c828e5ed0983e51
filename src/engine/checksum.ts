import { byLayout, compile } from "../state/compile.ts";
import { copyFields } from "../state/copy-state.ts";
import type { Fields } from "../state/plain.ts";
import type { Position } from "./position.ts";

const float = new DataView(new ArrayBuffer(8));

function mix(hash: number, word: number): number {
  const mixed = Math.imul(hash ^ word, 0x9e3779b1);
  return Math.imul(mixed ^ (mixed >>> 15), 0x85ebca77) ^ (mixed >>> 13);
}

function hashText(text: string): number {
  let hash = text.length;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash, 0x01000193) ^ text.charCodeAt(at);
  return hash;
}

/**
 * A 32-bit hash of plain data, which detects a log that replays differently than it was played.
 * Checksums are stored, so this function must never change. It is not cryptographic.
 *
 * It ignores the order of fields, and fields that are empty, zero or false.
 */
export const checksum = (value: unknown): number => hashOf(value, []);

/** The checksum that the log stores with each input. It ignores the seats' names, and wording. */
export function positionChecksum({ state, draws, holders }: Position, wording: readonly string[]) {
  const nameless = copyFields(state);
  nameless.seats = state.seats.map(copyFields);
  for (const player of nameless.seats) player.name = "";
  const held = holders.map((holder) => holder && [holder.user, holder.choice, holder.banked]);
  return hashOf([nameless, draws, held], wording);
}

function hashOf(value: unknown, wording: readonly string[]): number {
  if (!value) return 0;
  if (typeof value === "number") {
    if (value === (value | 0)) return value;
    float.setFloat64(0, value);
    return mix(mix(1, float.getInt32(0)), float.getInt32(4));
  }
  if (typeof value === "string") return mix(2, hashText(value));
  if (typeof value !== "object") return 0x5bd1e995;
  if (Array.isArray(value)) {
    let hash = value.length;
    for (let at = 0; at < value.length; at++) hash = mix(hash + 3, hashOf(value[at], wording));
    return hash;
  }
  return (hasherFor(value) ?? hashFields)(value as Fields, wording);
}

function hashFields(value: Fields, wording: readonly string[]): number {
  let sum = 0;
  for (const key in value) {
    const field = hashOf(value[key], wording);
    if (field === 0 || wording.includes(key)) continue;
    sum = (sum + mix(mix(4, hashText(key)), field)) | 0;
  }
  return sum;
}

/** `hashFields` for one list of keys, whose own hashes are then constants. */
const hasherFor = byLayout((keys) => {
  const terms = keys.map(
    (key) => `if ((field = value.${key}) && (field = hashOf(field, wording)) !== 0
      && (wording.length === 0 || !wording.includes("${key}")))
      sum = (sum + mix(${mix(4, hashText(key))}, field)) | 0;`,
  );
  const source = `(value, wording) => { let sum = 0, field; ${terms.join("\n")} return sum; }`;
  return compile<typeof hashFields>({ hashOf, mix }, source);
});
