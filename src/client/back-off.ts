/**
 * Waits, a little more or less each time, so that clients do not all come back at once. The signal
 * ends the wait early, and leaves no timer to keep a program running.
 */
export function backOff(ms: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resume) => {
    const timer = setTimeout(end, ms * (0.5 + Math.random()));
    function end(): void {
      clearTimeout(timer);
      signal?.removeEventListener("abort", end);
      resume();
    }
    if (signal?.aborted) end();
    else signal?.addEventListener("abort", end);
  });
}
