/** How long all replays for callers may take, together, in one turn of the event loop. */
export const SLICE_MS = 4;

const waiting: (() => void)[] = [];

function resumeNext(): void {
  waiting.shift()?.();
  if (waiting.length > 0) setImmediate(resumeNext);
}

/**
 * Waits until some long work may do its next slice, and throws if its caller has gone. One slice
 * runs in each turn of the event loop, so moves wait no longer for many replays than for one.
 */
export async function nextSlice(signal: AbortSignal): Promise<void> {
  await new Promise<void>((resume) => waiting.push(resume) === 1 && setImmediate(resumeNext));
  signal.throwIfAborted();
}
