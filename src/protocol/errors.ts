import { type Because, because, type Cause } from "../engine/causes.ts";
import type { Refusal, RefusalCode } from "../engine/refusal.ts";

/** The code of a join that trying again would not help. The 520s are Colyseus's own codes. */
export const REFUSED = 526;
/** The code of a join to a match that waits for rules that can replay it. */
export const HELD = 527;

/** For a cause, or else for a refusal's code: the code of a failed join, and the HTTP status. */
const CODES: Record<RefusalCode, [number, number]> & Partial<Record<Cause, [number, number]>> = {
  "bad-args": [REFUSED, 400],
  "unknown-move": [REFUSED, 400],
  "not-seated": [REFUSED, 403],
  "not-your-turn": [REFUSED, 409],
  "stale-turn": [REFUSED, 409],
  "game-over": [REFUSED, 409],
  "too-fast": [429, 429],
  internal: [REFUSED, 500],
  // `facedown/client` tries again on 523, and a proxy tries another process on 503.
  unavailable: [523, 503],
  "shutting-down": [503, 503],
  "no-game": [520, 404],
  "no-free-seat": [521, 404],
  "no-match": [522, 404],
  "no-opponent": [521, 404],
  "no-tournament": [REFUSED, 404],
  "entry-closed": [REFUSED, 409],
  expired: [524, 409],
  "bad-token": [525, 401],
  "no-guests": [525, 401],
  banned: [525, 403],
  "not-admitted": [525, 403],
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
