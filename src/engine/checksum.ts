import type { Fields } from "../state/plain.ts";
import type { Position } from "./position.ts";

const float = new DataView(new ArrayBuffer(8));

function mix(hash: number, word: number): number {
  const mixed = Math.imul(hash ^ word, 0x9e3779b1);
  return Math.imul(mixed ^ (mixed >>> 15), 0x85ebca77) ^ (mixed >>> 13);
}

function ofText(text: string): number {
  let hash = text.length;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash, 0x01000193) ^ text.charCodeAt(at);
  return hash;
}

/**
 * A 32-bit summary of plain data, to notice a log that no longer replays as it was played. It is
 * stored, so it can never change. It guards against accidents, not against forgery.
 *
 * The order of fields does not count, and neither does a field that is empty, zero or false. So a
 * game can add such a field to its state, and its old matches still check.
 */
export const checksum = (value: unknown): number => sumOf(value, true);

/**
 * What the log stores with each input. It leaves out the seats' names and every field of wording,
 * so that a sentence of a game or of a kit can be corrected without breaking stored matches.
 */
export function positionChecksum({ state, draws, holders }: Position): number {
  const seats = state.seats.map((player) => ({ ...player, name: "" }));
  const held = holders.map((holder) => holder && [holder.user, holder.choice, holder.banked]);
  return sumOf([{ ...state, seats }, draws, held], false);
}

const isWording = (key: string) =>
  key === "text" || key === "prompt" || key === "labels" || key === "hint";

function sumOf(value: unknown, worded: boolean): number {
  if (!value) return 0;
  if (typeof value === "number") {
    if (value === (value | 0)) return value;
    float.setFloat64(0, value);
    return mix(mix(1, float.getInt32(0)), float.getInt32(4));
  }
  if (typeof value === "string") return mix(2, ofText(value));
  if (typeof value !== "object") return 0x5bd1e995;
  if (Array.isArray(value)) {
    let hash = value.length;
    for (const item of value) hash = mix(hash + 3, sumOf(item, worded));
    return hash;
  }
  let sum = 0;
  for (const key in value) {
    const field = sumOf((value as Fields)[key], worded);
    if (field === 0 || (!worded && isWording(key))) continue;
    sum = (sum + mix(mix(4, ofText(key)), field)) | 0;
  }
  return sum;
}
