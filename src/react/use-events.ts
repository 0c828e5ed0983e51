import { useEffect, useState } from "react";
import type { Session } from "../client/session.ts";
import type { EventOf } from "../engine/events.ts";
import type { Spec } from "../engine/spec.ts";

/** A match's events after a step, by default all, with those that came while the client was away. */
export function useEvents<S extends Spec>(
  session: Session<S> | undefined,
  after = 0,
): EventOf<S>[] {
  const [events, setEvents] = useState<EventOf<S>[]>([]);
  useEffect(() => {
    setEvents([]);
    return session?.onEvents((heard) => setEvents((last) => [...last, ...heard.events]), after);
  }, [session, after]);
  return events;
}
