import { useEffect, useState } from "preact/hooks";
import { Icon } from "../../design/icon.tsx";

/** Gives the match's time. */
export type Now = () => number;

const HURRY_MS = 12_000;

function useLeft(now: Now, until: number, everyMs: number): number {
  const [, tick] = useState(0);
  const left = Math.max(until - now(), 0);
  const running = left > 0;
  useEffect(() => {
    const timer = running ? setInterval(() => tick(performance.now()), everyMs) : undefined;
    return () => clearInterval(timer);
  }, [running, everyMs]);
  return left;
}

interface Span {
  now: Now;
  since: number;
  until: number;
}

/** How far chopping or frying has come, or with `burning` how near the food is to being lost. */
export function Progress({ now, since, until, burning }: Span & { burning: boolean }) {
  const done = 1 - useLeft(now, until, 100) / (until - since);
  const alarm = burning && done > 0.4;
  if (burning && !alarm) return null;
  return (
    <span class={alarm ? "kitchen-bar work late" : "kitchen-bar work"}>
      <span style={{ scale: `${done} 1` }} />
      {alarm && <b>!</b>}
    </span>
  );
}

/** What is left of a customer's patience. It is full until the shift begins. */
export function Patience({ now, since, until }: Span) {
  const left = useLeft(now, until, 250);
  const late = until > 0 && left < HURRY_MS;
  return (
    <span class={late ? "kitchen-bar late" : "kitchen-bar"}>
      <span style={{ scale: `${until > 0 ? left / (until - since) : 1} 1` }} />
      {late && <b>!</b>}
    </span>
  );
}

/** What is left of the shift. It shows `seconds` until it has begun. */
export function ShiftClock({ now, until, seconds }: { now: Now; until: number; seconds: number }) {
  const left = useLeft(now, until, 250);
  const shown = until > 0 ? Math.ceil(left / 1000) : seconds;
  return (
    <span
      class={until > 0 && left < HURRY_MS ? "kitchen-clock late" : "kitchen-clock"}
      role="timer"
    >
      <Icon name="clock" />
      {Math.floor(shown / 60)}:{String(shown % 60).padStart(2, "0")}
    </span>
  );
}
