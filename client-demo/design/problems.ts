// What a player reads when something fails. The server's own sentences are often for developers.
import type { RefusalCode } from "facedown";
import type { Cause, ParamsOf } from "facedown/client";
import { chipsText } from "../pieces/amount.tsx";

/** What is said of a request that got no answer. */
export const UNREACHABLE = "The server cannot be reached.";
const BUSY = "The server is busy just now. Try again in a moment.";
const TOO_FAST = "That was too much at once. Wait a moment, and try again.";
const NO_MATCH = "There is no such match. The link may be wrong, or too old.";
const FAILED = "That did not work, and nothing has changed.";
const NO_ANSWER = "The server did not answer, so that may not have happened.";
const MOVED_ON = "The table has moved on, so that was not played.";

const LIMITS: Record<string, (max: number) => string> = {
  chatLength: (max) => `That is too long. Keep it to ${max} characters.`,
  nameLength: (max) => `That name is too long. Keep it to ${max} characters.`,
  matchesPerUser: (max) => `You are in ${max} unfinished matches. Finish or leave one first.`,
  spectators: () => "There is no room for more spectators.",
};

/** A new cause does not compile until it has a sentence here. */
const CAUSES: { [C in Cause]: string | ((params: ParamsOf<C>) => string) } = {
  "account-taken": "That account belongs to another player already.",
  "already-seated": "You are already in this match.",
  "bad-buy-in": ({ min, max }) =>
    `Bring between ${chipsText(min)} and ${chipsText(max)} chips to this table.`,
  "bad-choice": "That is not one of your choices.",
  "bad-code": "That code is wrong, used up or too old.",
  "bad-option": "This server does not allow a match on those terms.",
  "bad-token": "The server no longer knows you. Reload the page to carry on.",
  banned: "You are banned from this server.",
  "cannot-speak": "You cannot speak there now.",
  "carried-too-far": "That is too far to have carried it in the time.",
  "closed-by-server": "The server closed the connection.",
  "connection-lost": NO_ANSWER,
  "empty-text": "Type something first.",
  "entry-closed": "This tournament takes no more entries.",
  expired: "Joining took too long. Try again.",
  "hands-full": "Put down what you are holding first.",
  "keeps-failing": NO_ANSWER,
  left: "You left.",
  "match-full": "Every seat is taken.",
  "match-held":
    "This match is on hold until the server is put right. Its clocks are stopped, and nothing is lost.",
  "match-over": "This match is over.",
  "match-void": "This match was called off, and everyone has their chips back.",
  muted: "You have been muted.",
  "no-free-seat": "No table has a free seat.",
  "no-game": "This server does not have that game.",
  "no-guests": "This server takes no guests.",
  "no-match": NO_MATCH,
  "no-opponent": "No opponent was found.",
  "no-refill": "The house helps only those who are nearly out of chips, and only once a day.",
  "no-replay": "This match cannot be replayed just now.",
  "no-tournament": "There is no such tournament. The link may be wrong.",
  "not-admitted": "You may not join this match.",
  "not-enough-chips": ({ needed, balance }) =>
    `That takes ${chipsText(needed)} chips, and you have ${chipsText(balance)}.`,
  "not-holding": "You are not holding that.",
  "not-over": "The match is not over.",
  "not-rated": "This game has no rated play.",
  "not-sent": NO_ANSWER,
  "not-started": "Play has not started.",
  "object-fixed": "That cannot be picked up.",
  "object-gone": "That is no longer there.",
  "object-held": ({ name }) => `${name} is holding that.`,
  "past-limit": ({ limit, max }) => LIMITS[limit]?.(max) ?? TOO_FAST,
  paused: "The match is paused.",
  "position-changed": MOVED_ON,
  removed: "You have been removed from this match.",
  replaced: "Your seat is open in another tab, or on another device.",
  "seat-empty": "Nobody has that seat.",
  "seats-kept": "The free seats are kept for other players.",
  "shutting-down": BUSY,
  "still-sending": TOO_FAST,
  "too-large": "That is too long to send.",
  "try-again": BUSY,
  unreachable: UNREACHABLE,
};

/** For a refusal with no cause, or else by status. Any other refusal is worded by its game. */
const CODES: Partial<Record<RefusalCode | number, string>> = {
  internal: FAILED,
  "stale-turn": MOVED_ON,
  "too-fast": TOO_FAST,
  unavailable: NO_ANSWER,
  "unknown-move": "That cannot be done now.",
  404: "There is nothing there. The link may be wrong, or too old.",
  429: TOO_FAST,
  502: UNREACHABLE,
  503: BUSY,
  504: UNREACHABLE,
  522: NO_MATCH,
  523: BUSY,
};

/** A refusal, a failed join, a failed HTTP request, or an error of the page's own. */
interface Problem {
  message?: string;
  code?: RefusalCode | number;
  cause?: unknown;
  params?: object;
  data?: { code?: unknown; params?: object };
}

/** The cause of a problem, if it is one that Facedown names. */
export function causeOf(error: unknown): Cause | undefined {
  const { cause, data } = (error ?? {}) as Problem;
  const named = cause ?? data?.code;
  return typeof named === "string" && Object.hasOwn(CAUSES, named) ? (named as Cause) : undefined;
}

/** What went wrong, for a player to read. */
export function sentenceOf(error: unknown): string {
  const { message, code, params, data } = (error ?? {}) as Problem;
  const cause = causeOf(error);
  if (cause) {
    const say = CAUSES[cause];
    return typeof say === "string" ? say : say((params ?? data?.params) as never);
  }
  // A request with no answer is a TypeError from `fetch`, or an SDK error with no status as its code.
  const noStatus = error instanceof Error && "code" in error && typeof code !== "number";
  if (!message || error instanceof TypeError || noStatus) return UNREACHABLE;
  // The framework starts with the argument's name where a request fits no offer.
  const forDevelopers = typeof code === "number" || /^[\w.]+: /.test(message);
  return (code && CODES[code]) || (forDevelopers ? FAILED : message);
}
