import { type AnyThing, distance, type Space, type Vector } from "facedown/kits/objects";
import { useRef } from "preact/hooks";
import { along, directionOf } from "./plan.ts";
import type { Grip } from "./use-hand.ts";

const STEP = 0.5;
/** In choosing a neighbour, a step aside counts as this many straight ahead. */
const ASIDE = 2;

function nearest(things: AnyThing[], from: Vector, way: Vector): AnyThing | undefined {
  const cost = ({ transform }: AnyThing) => {
    const { x, y } = along(transform.position, from, -1);
    const ahead = x * way.x + y * way.y;
    return ahead > 0.05 ? ahead + ASIDE * Math.abs(x * way.y - y * way.x) : Number.NaN;
  };
  return things.filter((thing) => cost(thing) > 0).sort((a, b) => cost(a) - cost(b))[0];
}

/**
 * The keyboard: arrows choose an object or move the held one, Enter picks up and puts down, and N
 * carries the held one to the next of the places where it is wanted.
 */
export function useKeys(
  { hand, report }: Grip,
  { size }: Space,
  table: { loose: AnyThing[]; wanted: AnyThing[]; moved(): void },
) {
  /** Where the keyboard last was. It outlives an object that a station has used up. */
  const cursor = useRef<Vector>({ x: size.x / 2, y: size.y / 2, z: 0 });

  function carry(key: string, way: Vector | undefined): void {
    const places = table.wanted.map(({ transform }) => transform.position);
    const at = places.findIndex((place) => distance(place, cursor.current) < 0.01);
    const to = way ? along(cursor.current, way, STEP) : places[(at + 1) % places.length];
    if (!to || (!way && key !== "n")) return;
    const clamp = (value: number, most: number) => Math.min(Math.max(value, 0), most);
    cursor.current = { x: clamp(to.x, size.x), y: clamp(to.y, size.y), z: 0 };
    hand?.moveTo(cursor.current);
    table.moved();
  }

  return (event: KeyboardEvent) => {
    if (!hand || event.ctrlKey || event.metaKey || event.altKey) return;
    const surface = event.currentTarget as HTMLElement;
    const { loose, how } = (event.target as HTMLElement).dataset;
    const way = directionOf(surface, event.key);
    const toggles = event.key === "Enter" || event.key === " ";
    if (way || toggles) event.preventDefault();
    if (toggles && event.repeat) return;
    if (hand.holding) {
      if (!toggles) return carry(event.key.toLowerCase(), way);
      report(hand.release());
      return;
    }
    cursor.current = (loose && hand.transformOf(loose)?.position) || cursor.current;
    if (toggles && loose) report(hand.grab(loose, event.shiftKey ? undefined : how));
    const next = way && nearest(table.loose, cursor.current, way);
    if (next) surface.querySelector<HTMLElement>(`[data-loose="${next.id}"]`)?.focus();
  };
}
