import type { Space, Vector } from "facedown/kits/objects";

/** The rim around a world, in its units, so that an object at its edge is drawn whole. */
export const RIM = 0.8;

/** An upright screen shows the world with its axes swapped. The style sheet decides when. */
const isUpright = ({ width, height }: DOMRect) => height > width;

/** The place in the world that is under a pointer. */
export function placeUnder(surface: Element, { size }: Space, event: PointerEvent): Vector {
  const box = surface.getBoundingClientRect();
  const shares = [(event.clientX - box.left) / box.width, (event.clientY - box.top) / box.height];
  const [x = 0, y = 0] = isUpright(box) ? shares.reverse() : shares;
  return { x: x * (size.x + 2 * RIM) - RIM, y: y * (size.y + 2 * RIM) - RIM, z: 0 };
}

const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** The direction in the world that a key points in, if it is an arrow. */
export function directionOf(surface: Element, key: string): Vector | undefined {
  const arrow = ARROWS[key];
  if (!arrow) return undefined;
  const [x = 0, y = 0] = isUpright(surface.getBoundingClientRect()) ? arrow.toReversed() : arrow;
  return { x, y, z: 0 };
}

/** The place that is some steps along a direction from another. */
export const along = (from: Vector, way: Vector, steps: number): Vector => ({
  x: from.x + way.x * steps,
  y: from.y + way.y * steps,
  z: 0,
});
