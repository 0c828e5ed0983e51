import { lengthOf, type Transform, transformOf, turned, type Vector } from "./geometry.ts";
import type { Space } from "./world.ts";

/** A throw. Its whole path follows from this, so nothing is stored while the object moves. */
export interface Flight {
  from: Transform;
  velocity: Vector;
  /** Radians a second, about the axis that it points along. */
  spin: Vector;
  /** In the match's time. */
  began: number;
  ends: number;
}

/** Even an object that is only dropped or spun takes this long to settle. */
const SHORTEST_MS = 150;

/** How many milliseconds an object that is let go at this velocity takes to come to rest. */
export const flightMs = ({ friction }: Space, velocity: Vector): number =>
  Math.max(SHORTEST_MS, Math.ceil((lengthOf(velocity) / friction) * 1000));

/** Where a straight path ends up if it bounces between 0 and `limit`. */
function bounced(along: number, limit: number): number {
  const folded = Math.abs(along) % (2 * limit);
  return folded > limit ? 2 * limit - folded : folded;
}

/** Where a flight is at a time. It slows evenly, bounces off the walls and sinks to the table. */
export function flownTo({ size }: Space, flight: Flight, now: number): Transform {
  const { from, velocity, spin, began, ends } = flight;
  const share = Math.min(Math.max((now - began) / (ends - began), 0), 1);
  // The time that the same way would take at the first speed.
  const seconds = ((ends - began) / 1000) * (share - (share * share) / 2);
  const { x, y, z } = from.position;
  const position = {
    x: bounced(x + velocity.x * seconds, size.x),
    y: bounced(y + velocity.y * seconds, size.y),
    z: Math.min(Math.max((z + velocity.z * seconds) * (1 - share * share), 0), size.z),
  };
  const by = { x: spin.x * seconds, y: spin.y * seconds, z: spin.z * seconds };
  return turned(transformOf(position, from.quaternion), by);
}
