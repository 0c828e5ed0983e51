/** Why a request was refused. Only `unavailable` means "outcome unknown: send it again". */
export type RefusalCode =
  | "not-seated"
  | "not-your-turn"
  | "stale-turn"
  | "unknown-move"
  | "bad-args"
  | "game-over"
  | "too-fast"
  | "internal"
  | "unavailable";

/** A "no", with a sentence that a player can read. Nothing has changed. */
export interface Refusal {
  code: RefusalCode;
  message: string;
}

/** Makes a refusal. */
export const refuse = (code: RefusalCode, message: string): Refusal => ({ code, message });

/** Tells a refusal from the other answers that a function can give. */
export const isRefusal = (answer: object): answer is Refusal => "code" in answer;

/** Quotes what a client sent, cut short, for a sentence that refuses it. */
export function quote(value: unknown): string {
  if (typeof value === "object" && value !== null) {
    return Array.isArray(value) ? "a list" : "an object";
  }
  if (typeof value !== "string") return String(value);
  return JSON.stringify(value.length > 40 ? `${value.slice(0, 40)}…` : value);
}
