import { isRefusal, type Refusal } from "facedown";
import type { Done, Session } from "facedown/client";
import type { ObjectSpec, Space } from "facedown/kits/objects";
import { Hand } from "facedown/kits/objects/client";
import { useEffect, useMemo, useReducer } from "preact/hooks";
import { sentenceOf } from "../design/problems.ts";
import { toast } from "../design/toasts.tsx";

/** A page's hand in a world. */
export interface Grip {
  /** Absent in a replay. */
  hand: Hand | undefined;
  /** Draws the table again now and when a request is answered, and shows a refusal. */
  report(asked: Promise<Done | Refusal>): void;
}

/** Keeps a hand for as long as a table is shown. */
export function useHand<S extends ObjectSpec>(session: Session<S> | undefined, space: Space): Grip {
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  const hand = useMemo(() => session && (new Hand(session, space) as Hand), [session, space]);
  useEffect(() => () => hand?.close(), [hand]);
  return {
    hand,
    report(asked) {
      redraw();
      void asked.then((answer) => {
        if (isRefusal(answer)) toast(sentenceOf(answer));
        redraw();
      });
    },
  };
}
