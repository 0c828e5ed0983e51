import type { Spec } from "facedown";
import type { Session } from "facedown/client";
import { useEffect } from "preact/hooks";
import { sentenceOf } from "../design/problems.ts";
import { toast } from "../design/toasts.tsx";
import { signal, useSignal } from "../shell/signal.ts";

/** A plan is not a step, so the session does not announce one that has just been set. */
const changes = signal(0);
const changed = () => changes.set(changes.value + 1);

/** The moves that the viewer has set in advance, and a way to set others that says if it worked. */
export function usePlan<S extends Spec>(session: Session<S>) {
  useSignal(changes);
  useEffect(() => session.on("update", changed), [session]);
  async function setPlan(...plan: Parameters<Session<S>["setPlan"]>): Promise<boolean> {
    const refusal = await session.setPlan(...plan);
    if (refusal) toast(sentenceOf(refusal));
    changed();
    return !refusal;
  }
  return [session.plan, setPlan] as const;
}
