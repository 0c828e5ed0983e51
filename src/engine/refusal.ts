/**
 * Every reason for which a request can be refused. Except with `unavailable`, nothing has changed.
 */
export const REFUSAL_CODES = [
  /** You have no seat in this match. */
  "not-seated",
  /** You have no open decision. */
  "not-your-turn",
  /** That is not the id of your open decision. */
  "stale-turn",
  /** No offer has that name, or the room takes no such request. */
  "unknown-move",
  /** The request is malformed, is too large, or fits no offer. */
  "bad-args",
  /** The game has ended. */
  "game-over",
  /** You passed a limit on a rate, such as `messagesPerSecond`. */
  "too-fast",
  /** The game's rules threw an error, which is in the server's log. */
  "internal",
  /** The database did not answer, so the outcome is unknown. Send the request again. */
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

/** What a command returns: a refusal, or nothing if it was carried out. */
// biome-ignore lint/suspicious/noConfusingVoidType: so that a command can end in a call that returns void
export type CommandResult = Refusal | void;

/**
 * Makes a refusal, for a real-time command to return. Do not throw it: an exception means a bug.
 * The handler of a move or an action cannot refuse, because whatever was offered is legal.
 */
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
