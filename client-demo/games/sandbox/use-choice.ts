import type { StateOf, Viewer } from "facedown";
import { distance, NOBODY, ofKind, type Vector } from "facedown/kits/objects";
import { useReducer, useRef } from "preact/hooks";
import type { Sandbox, SandboxThing } from "../../../schema/sandbox.ts";

/** An object as it was when the viewer last had to do with it. */
interface Seen {
  id: string;
  touched: number;
  place: Vector;
}

const seen = ({ id, touched, transform }: SandboxThing): Seen => ({
  id,
  touched,
  place: transform.position,
});

/**
 * The object that the buttons act on: at first the deck, and then whatever the viewer last tapped
 * or carried. It never becomes something that they did not choose. If it is used up there is none,
 * and if another player lifts the top card off a pile, it is the rest of that pile.
 */
export function useChoice(state: StateOf<Sandbox>, seat: Viewer, holding: string | undefined) {
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  const choice = useRef<Seen | "deck" | undefined>("deck");
  const lying = ofKind(state, "pile").filter(({ holder }) => holder === NOBODY);

  function find(was: typeof choice.current): SandboxThing | undefined {
    if (was === "deck") return lying.toSorted((a, b) => b.count - a.count)[0];
    const thing = was && state.objects[was.id];
    if (!was || !thing) return undefined;
    const undisturbed = thing.holder === NOBODY && thing.touched === was.touched;
    if (undisturbed || thing.holder === seat) return thing;
    return lying.find(
      ({ id, transform }) => id !== was.id && distance(transform.position, was.place) < 0.01,
    );
  }

  const chosen = state.objects[holding ?? ""] ?? find(choice.current);
  choice.current = chosen && seen(chosen);
  return {
    chosen,
    choose(id: string | undefined): void {
      const thing = state.objects[id ?? ""];
      choice.current = thing && seen(thing);
      redraw();
    },
    chooseDeck(): void {
      choice.current = "deck";
      redraw();
    },
  };
}
