import { type Cause, JoinError } from "facedown/client";

/** A join that is refused only once its socket is open has no cause, so these are told by their words. */
const WORDS = {
  "not-enough-chips": /^Not enough chips/,
  "match-full": /is full/,
  "match-over": /is over/,
} satisfies Partial<Record<Cause, RegExp>>;

/** Whether a join failed for one of some causes. */
export const failedFor = (error: unknown, ...causes: (keyof typeof WORDS)[]): boolean =>
  error instanceof JoinError &&
  causes.some((cause) => (error.cause ? error.cause === cause : WORDS[cause].test(error.message)));
