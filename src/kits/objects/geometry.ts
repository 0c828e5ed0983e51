/** A place or a direction. `x` and `y` lie on the table, and `z` is up. */
export interface Vector {
  x: number;
  y: number;
  z: number;
}

/** A rotation, of length 1. */
export interface Quaternion extends Vector {
  w: number;
}

/** Where an object is, and how it is turned. */
export interface Transform {
  position: Vector;
  quaternion: Quaternion;
}

/** No motion. */
export const STILL: Readonly<Vector> = { x: 0, y: 0, z: 0 };

/** Rounds off what may differ between machines, so that a log replays the same anywhere. */
const tidy = (value: number) => Math.round(value * 10_000) / 10_000 + 0;

/** The length of a vector. */
export const lengthOf = ({ x, y, z }: Vector): number => Math.sqrt(x * x + y * y + z * z);

/** How far apart two places are. */
export const distance = (one: Vector, other: Vector): number =>
  lengthOf({ x: one.x - other.x, y: one.y - other.y, z: one.z - other.z });

/** The nearest place to `position` in a world of this size. */
export function within(size: Vector, position: Vector): Vector {
  const on = (axis: keyof Vector) => Math.min(Math.max(position[axis], 0), size[axis]);
  return { x: on("x"), y: on("y"), z: on("z") };
}

/** A new transform, rounded, and with a quaternion of length 1. */
export function transformOf(
  { x, y, z = 0 }: { x: number; y: number; z?: number },
  turn: Quaternion = { x: 0, y: 0, z: 0, w: 1 },
): Transform {
  const length = Math.sqrt(turn.x ** 2 + turn.y ** 2 + turn.z ** 2 + turn.w ** 2);
  const part = (axis: keyof Quaternion) => tidy(turn[axis] / length);
  return {
    position: { x: tidy(x), y: tidy(y), z: tidy(z) },
    quaternion: { x: part("x"), y: part("y"), z: part("z"), w: part("w") },
  };
}

/** A transform after a turn about the axis of `by`, of as many radians as `by` is long. */
export function turned({ position, quaternion: q }: Transform, by: Vector): Transform {
  const angle = lengthOf(by);
  const scale = angle === 0 ? 0 : Math.sin(angle / 2) / angle;
  const [x, y, z, w] = [by.x * scale, by.y * scale, by.z * scale, Math.cos(angle / 2)];
  return transformOf(position, {
    x: w * q.x + x * q.w + y * q.z - z * q.y,
    y: w * q.y - x * q.z + y * q.w + z * q.x,
    z: w * q.z + x * q.y - y * q.x + z * q.w,
    w: w * q.w - x * q.x - y * q.y - z * q.z,
  });
}

/** How far a rotation turns about the upright axis, in radians. */
export const yawOf = ({ x, y, z, w }: Quaternion): number =>
  Math.atan2(2 * (w * z + x * y), 1 - 2 * (y * y + z * z));

/** The transform that is a share of the way from one to another. */
export function between(from: Transform, to: Transform, share: number): Transform {
  if (share >= 1) return to;
  const mix = (one: number, other: number) => one + (other - one) * Math.max(share, 0);
  const [p, q, a, b] = [from.position, to.position, from.quaternion, to.quaternion];
  // A quaternion and its negative are one rotation. The nearer of them is the short way round.
  const side = a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w < 0 ? -1 : 1;
  const part = (axis: keyof Quaternion) => mix(a[axis], b[axis] * side);
  return transformOf(
    { x: mix(p.x, q.x), y: mix(p.y, q.y), z: mix(p.z, q.z) },
    { x: part("x"), y: part("y"), z: part("z"), w: part("w") },
  );
}
