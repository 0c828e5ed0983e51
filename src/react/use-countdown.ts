import { useEffect, useReducer } from "react";

/**
 * The whole seconds until a deadline, or null if there is none. Give it a match's `now`, since
 * deadlines are on the server's clock, and the device's may be wrong.
 */
export function useCountdown(
  deadline: number | null | undefined,
  now: () => number,
): number | null {
  const [, tick] = useReducer((ticks: number) => ticks + 1, 0);
  const left = typeof deadline === "number" ? Math.max(0, deadline - now()) : null;
  useEffect(() => {
    if (!left) return undefined;
    const timer = setTimeout(tick, left % 1000 || 1000);
    return () => clearTimeout(timer);
  });
  return left === null ? null : Math.ceil(left / 1000);
}
