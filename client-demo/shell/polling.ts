import { useEffect, useState } from "preact/hooks";
import { sentenceOf } from "../design/problems.ts";
import { client } from "./identity.ts";
import type { Loaded } from "./loading.tsx";
import { signal, useSignal } from "./signal.ts";

const POLL_MS = 4000;
const changes = signal(0);

/** Reads everything that is polled again now, as this tab has just changed some of it. */
export const pollNow = (): void => changes.set(changes.value + 1);

/** A route's answer, read again every few seconds while the page is in view, or `evenHidden`. */
export function usePolled<T>(path: string, ms = POLL_MS, evenHidden = false): Loaded<T> {
  const [loaded, setLoaded] = useState<Loaded<T>>({});
  const change = useSignal(changes);
  useEffect(() => {
    let wanted = true;
    let reading = false;
    async function read() {
      if (reading) return;
      reading = true;
      await client.get<T>(path).then(
        (value) => wanted && setLoaded({ value }),
        (error) => wanted && setLoaded((last) => ({ ...last, problem: sentenceOf(error) })),
      );
      reading = false;
    }
    const poll = () => (document.hidden && !evenHidden) || read();
    void read();
    const timer = setInterval(poll, ms);
    document.addEventListener("visibilitychange", poll);
    return () => {
      wanted = false;
      clearInterval(timer);
      document.removeEventListener("visibilitychange", poll);
    };
  }, [path, change]);
  return loaded;
}
