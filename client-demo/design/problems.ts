/** What is said of a request that got no answer. */
export const UNREACHABLE = "The server cannot be reached.";

/** What went wrong, for a player to read. */
export function sentenceOf(error: unknown): string {
  const message = (error as Partial<Error> | undefined)?.message;
  // A request with no answer is a TypeError from `fetch`, or an SDK error with no status as its code.
  const noStatus = error instanceof Error && "code" in error && typeof error.code !== "number";
  const unanswered = !message || error instanceof TypeError || noStatus;
  return unanswered ? UNREACHABLE : message;
}
