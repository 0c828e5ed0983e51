import { type Because, because, type Cause } from "../engine/causes.ts";
import type { Refusal, RefusalCode } from "../engine/refusal.ts";

/**
 * The `error.code` of a join that failed. The error's message names the cause, and for a bad option
 * the field. The stock client drops the refusal's `cause` and `params`, and `facedown/client` keeps
 * them. Options that are larger than `frameBytes` fail with 413.
 */
const JOIN = {
  /** You passed a limit on joins or sign-ins. Try again later. */
  tooFast: 429,
  /** The server is stopping. Try again. */
  stopping: 503,
  /** There is no such game. */
  noGame: 520,
  /** `join` found no match with a free seat, or the rated queue found no opponent. */
  noSeat: 521,
  /** There is no such match. */
  noMatch: 522,
  /** The server cannot reach its database. Try again. */
  unavailable: 523,
  /** The reservation or the reconnection has expired. Join by the match's id. */
  expired: 524,
  /** The token is not valid, guests are turned off, the user is banned, or `onAuth` said no. */
  denied: 525,
  /** Trying again would not help: a bad option, a full or finished match, too few chips, or a limit. */
  refused: 526,
  /** The match is held until the server has rules that can replay it. Try again later. */
  held: 527,
} as const;

/** The code of a join that trying again would not help. */
export const REFUSED = JOIN.refused;
/** The code of a join to a match that waits for rules that can replay it. */
export const HELD = JOIN.held;

/** For a cause, or else for a refusal's code: the code of a failed join, and the HTTP status. */
const CODES: Record<RefusalCode, [number, number]> & Partial<Record<Cause, [number, number]>> = {
  "bad-args": [REFUSED, 400],
  "unknown-move": [REFUSED, 400],
  "not-seated": [REFUSED, 403],
  "not-your-turn": [REFUSED, 409],
  "stale-turn": [REFUSED, 409],
  "game-over": [REFUSED, 409],
  "too-fast": [JOIN.tooFast, 429],
  internal: [REFUSED, 500],
  // `facedown/client` tries again on 523, and a proxy tries another process on 503.
  unavailable: [JOIN.unavailable, 503],
  "shutting-down": [JOIN.stopping, 503],
  "no-game": [JOIN.noGame, 404],
  "no-free-seat": [JOIN.noSeat, 404],
  "no-match": [JOIN.noMatch, 404],
  "no-opponent": [JOIN.noSeat, 404],
  "no-tournament": [REFUSED, 404],
  "entry-closed": [REFUSED, 409],
  expired: [JOIN.expired, 409],
  "bad-token": [JOIN.denied, 401],
  "no-guests": [JOIN.denied, 401],
  banned: [JOIN.denied, 403],
  "not-admitted": [JOIN.denied, 403],
  "match-held": [HELD, 409],
  "account-taken": [REFUSED, 409],
  "no-refill": [REFUSED, 409],
  "match-full": [REFUSED, 409],
  "no-replay": [REFUSED, 409],
  "not-enough-chips": [REFUSED, 409],
};

/** A refusal of a join or of an HTTP request, where it has to be thrown. */
export class RefusedError extends Error {
  /** What the stock client reports as the code of a failed join. */
  readonly code: number;
  readonly status: number;

  constructor(readonly refusal: Refusal) {
    super(refusal.message);
    [this.code, this.status] = CODES[refusal.cause as Cause] ?? CODES[refusal.code];
  }
}

/** The error for a cause. */
export const refused = (...why: Because): RefusedError => new RefusedError(because(...why));

/** Whether an error is a refusal for some cause. */
export const isRefused = (error: unknown, cause: Cause): boolean =>
  error instanceof RefusedError && error.refusal.cause === cause;

/** A refused HTTP request whose sentence is for a developer or an operator, and not for a player. */
export class HttpError extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}
