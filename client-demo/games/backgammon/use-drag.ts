import { useRef } from "preact/hooks";
import { preventFling } from "../../design/fling.ts";
import type { Picks } from "./picks.ts";

/** How many pixels a press must move to be a drag and not a tap. */
const DRAG = 8;

const placeOf = (spot: Element | null | undefined) =>
  Number(spot?.getAttribute("data-place") ?? -1);

/** Gives the board's handlers for a press, which carry a checker to a marked place. */
export function useDrag(picks: Picks) {
  const latest = useRef(picks);
  latest.current = picks;
  const dragging = useRef(false);

  const onPointerDown = (down: PointerEvent) => {
    const board = down.currentTarget as HTMLElement;
    const spot = (down.target as Element).closest(".backgammon-place:enabled");
    const checker = spot?.querySelector<HTMLElement>(".top");
    if (!checker || down.button !== 0 || !picks.sources.includes(placeOf(spot))) return;
    const press = new AbortController();

    const move = ({ clientX, clientY }: PointerEvent) => {
      const [across, along] = [clientX - down.clientX, clientY - down.clientY];
      if (!dragging.current && Math.hypot(across, along) < DRAG) return;
      if (!dragging.current) {
        // The click that ends the drag then goes to the board, and does not put the checker back.
        board.setPointerCapture(down.pointerId);
        latest.current.hold(placeOf(spot));
      }
      dragging.current = true;
      checker.style.translate = `${across}px ${along}px`;
    };
    const end = ({ type, clientX, clientY }: PointerEvent) => {
      press.abort();
      checker.style.translate = "";
      const dropped = dragging.current && type === "pointerup";
      dragging.current = false;
      if (!dropped) return;
      const target = document
        .elementsFromPoint(clientX, clientY)
        .find((at) => at.matches(".target"));
      if (target) latest.current.press(placeOf(target));
    };
    const { signal } = press;
    addEventListener("pointermove", move, { signal });
    addEventListener("pointerup", end, { signal });
    addEventListener("pointercancel", end, { signal });
  };
  const onTouchMove = (event: TouchEvent) => dragging.current && preventFling(event);
  return { onPointerDown, onTouchMove };
}
