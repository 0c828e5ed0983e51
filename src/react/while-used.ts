/** React may unmount a component and mount it again at once, as in its strict mode. */
const LINGER_MS = 1000;

/** Something that runs while any component uses it, and for a moment after the last has gone. */
export function whileUsed(start: () => () => void): () => () => void {
  let users = 0;
  let stop: (() => void) | undefined;
  let lingering: ReturnType<typeof setTimeout> | undefined;
  return () => {
    users++;
    clearTimeout(lingering);
    stop ??= start();
    return () => {
      if (--users > 0) return;
      lingering = setTimeout(() => {
        stop?.();
        stop = undefined;
      }, LINGER_MS);
    };
  };
}
