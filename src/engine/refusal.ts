/** Every reason for which a request can be refused. */
export const REFUSAL_CODES = [
  "not-seated",
  "not-your-turn",
  "stale-turn",
  "unknown-move",
  "bad-args",
  "game-over",
  "too-fast",
  "internal",
  "unavailable",
] as const;

/** Why a request was refused. Only `unavailable` means "outcome unknown: send it again". */
export type RefusalCode = (typeof REFUSAL_CODES)[number];

/** The answer to a request that is not allowed, with a sentence that a player can read. */
export interface Refusal {
  code: RefusalCode;
  message: string;
  /** Present if the code has several causes. To translate a refusal, look up `cause ?? code`. */
  cause?: string;
  /** The values that the message names. */
  params?: Record<string, string | number>;
}

/** Makes a refusal. Return it rather than throw it: an exception means a bug. */
export const refuse = (
  code: RefusalCode,
  message: string,
  why?: Pick<Refusal, "cause" | "params">,
): Refusal => ({ code, message, ...why });

/** Whether a result is a refusal. No other result may have a `code` field. */
export const isRefusal = (answer: object): answer is Refusal => "code" in answer;

/** Describes a value from a client for a refusal's message. Long strings are cut short. */
export function quote(value: unknown): string {
  if (typeof value === "object" && value !== null) {
    return Array.isArray(value) ? "a list" : "an object";
  }
  if (typeof value !== "string") return String(value);
  return JSON.stringify(value.length > 40 ? `${value.slice(0, 40)}…` : value);
}
