import { between, type Transform } from "../geometry.ts";

/** An even move from one transform to another, over a span of the page's time. */
export interface Glide {
  from: Transform;
  to: Transform;
  began: number;
  ends: number;
}

/** A glide that is over. */
export const restingAt = (to: Transform): Glide => ({ from: to, to, began: 0, ends: 0 });

/** Where a glide is at a time. */
export const glidedTo = ({ from, to, began, ends }: Glide, now: number): Transform =>
  now >= ends ? to : between(from, to, (now - began) / (ends - began));

/** A glide that goes on from where another is now, so that nothing ever jumps. */
export const glideOn = (glide: Glide, to: Transform, now: number, ms: number): Glide => ({
  from: glidedTo(glide, now),
  to,
  began: now,
  ends: now + ms,
});
