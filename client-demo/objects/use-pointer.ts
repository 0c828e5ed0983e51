import { distance, lengthOf, type Space, type Vector } from "facedown/kits/objects";
import { useRef } from "preact/hooks";
import { along, placeUnder } from "./plan.ts";
import type { Grip } from "./use-hand.ts";

/** How far a press must move to be a drag and not a tap, in the world's units. */
const DRAG = 0.12;
/** A throw takes its speed from this much of the end of a drag. */
const THROW_MS = 90;
const SLOWEST_THROW = 4;
const THROW_SHARE = 0.7;

interface Press {
  pointer: number;
  id: string | undefined;
  how: string | undefined;
  start: Vector;
  /** From the pointer to the middle of the object, once it is dragged. */
  offset?: Vector;
  trail: { place: Vector; at: number }[];
}

function velocityOf({ trail }: Press, place: Vector, at: number): Vector | undefined {
  const first = trail.find((point) => at - point.at <= THROW_MS);
  if (!first || at - first.at < THROW_MS / 4) return undefined;
  const way = along(place, first.place, -1);
  const velocity = along({ x: 0, y: 0, z: 0 }, way, (1000 * THROW_SHARE) / (at - first.at));
  return lengthOf(velocity) < SLOWEST_THROW ? undefined : velocity;
}

/** Mouse and touch: drag an object, or throw it. With something in hand, a tap puts it there. */
export function usePointer(
  { hand, report }: Grip,
  space: Space,
  on: { moved(): void; tapped(id: string | undefined): void },
) {
  const pressed = useRef<Press | undefined>(undefined);
  const read = (event: PointerEvent) => ({
    press: pressed.current?.pointer === event.pointerId ? pressed.current : undefined,
    place: placeUnder(event.currentTarget as Element, space, event),
  });

  return {
    onPointerDown(event: PointerEvent) {
      if (!hand || !event.isPrimary || event.button !== 0) return;
      const data = (name: string) =>
        (event.target as Element).closest(`[${name}]`)?.getAttribute(name) ?? undefined;
      const id = hand.holding ? undefined : data("data-loose");
      const start = read(event).place;
      pressed.current = { pointer: event.pointerId, id, how: data("data-how"), start, trail: [] };
      (event.currentTarget as Element).setPointerCapture(event.pointerId);
    },
    onPointerMove(event: PointerEvent) {
      const { press, place } = read(event);
      if (!hand || !press?.id) return;
      const from = hand.transformOf(press.id)?.position;
      if (!press.offset && from && distance(place, press.start) > DRAG) {
        press.offset = along(from, press.start, -1);
        report(hand.grab(press.id, press.how));
      }
      if (!press.offset || hand.holding !== press.id) return;
      press.trail = [...press.trail.slice(-30), { place, at: event.timeStamp }];
      hand.moveTo(along(place, press.offset, 1));
      on.moved();
    },
    onPointerUp(event: PointerEvent) {
      const { press, place } = read(event);
      if (!hand || !press) return;
      pressed.current = undefined;
      if (press.offset) {
        if (hand.holding) report(hand.release(velocityOf(press, place, event.timeStamp)));
      } else if (hand.holding) {
        hand.moveTo(place);
        report(hand.release());
      } else {
        on.tapped(press.id);
      }
    },
    onPointerCancel(event: PointerEvent) {
      const { press } = read(event);
      if (press) pressed.current = undefined;
      if (press?.offset && hand?.holding) report(hand.release());
    },
  };
}
