import { useEffect, useState } from "react";
import type { Session } from "../client/session.ts";
import type { EventOf } from "../engine/events.ts";
import type { Spec } from "../engine/spec.ts";

const NONE: never[] = [];

/** A match's events after a step, by default all, with those that came while the client was away. */
export function useEvents<S extends Spec>(
  session: Session<S> | undefined,
  after = 0,
): EventOf<S>[] {
  const [heard, setHeard] = useState({ session, after, events: NONE as EventOf<S>[] });
  useEffect(() => {
    let events: EventOf<S>[] = NONE;
    return session?.onEvents((step) => {
      events = [...events, ...step.events];
      setHeard({ session, after, events });
    }, after);
  }, [session, after]);
  // An effect runs after the render, which would otherwise show another match's events.
  return heard.session === session && heard.after === after ? heard.events : NONE;
}
