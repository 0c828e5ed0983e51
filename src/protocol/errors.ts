/** Why a join failed. The 520s are Colyseus's own codes, which the stock client knows. */
const JOIN_CODES = {
  "too-many": 429,
  /** This process cannot take the join. A proxy tries another one on this status. */
  "not-here": 503,
  "no-game": 520,
  "no-free-seat": 521,
  "no-match": 522,
  /** `facedown/client` tries again on this code. */
  "try-again": 523,
  expired: 524,
  unauthorized: 525,
  /** Trying again would not help. */
  refused: 526,
  /** The match waits for rules that can replay it. `facedown/client` tries again now and then. */
  held: 527,
} as const;

/** A failed attempt to reach a match, with a sentence for the player. */
export class JoinError extends Error {
  readonly code: number;

  constructor(cause: keyof typeof JOIN_CODES, message: string) {
    super(message);
    this.code = JOIN_CODES[cause];
  }
}

/** A refused HTTP request, with a sentence for whoever made it. */
export class HttpError extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

/** What clients are told of a fault of ours, whose own words stay in the log. */
export const UNAVAILABLE = "The server is unavailable. Try again.";
/** What clients are told once the server has begun to stop. */
export const SHUTTING_DOWN = "The server is shutting down. Try again.";
