import { z } from "zod";
import { type Refusal, refuse } from "../../engine/refusal.ts";
import { distance, lengthOf, STILL, transformOf, within } from "./geometry.ts";
import type { Space } from "./world.ts";

/** How often a holder sends `carry`, and the server passes on what moves, in milliseconds. */
export const TICK_MS = 50;
/** The fastest spin of a throw, in radians a second. */
export const MAX_SPIN = 50;
/** A place that was read from a `float32` may be this far outside the world. */
const ROUNDING = 0.001;

/** An object's id. A number will do for its digits. */
export const objectId = z.union([z.string().max(20), z.int()]).transform(String);

const vector = z.object({ x: z.number(), y: z.number(), z: z.number() });

/** What clients send about the objects of one space. */
export function messagesOf({ size, maxSpeed }: Space) {
  const transform = z
    .object({
      position: vector.refine((at) => distance(at, within(size, at)) <= ROUNDING, "out of bounds"),
      quaternion: vector
        .extend({ w: z.number() })
        .refine((q) => Math.abs(lengthOf(q) ** 2 + q.w ** 2 - 1) < 0.1, "not of length 1"),
    })
    .transform(({ position, quaternion }) => transformOf(within(size, position), quaternion));
  const upTo = (most: number) =>
    vector.refine((speed) => lengthOf(speed) <= most, `faster than ${most}`).default(STILL);
  return {
    carry: z.object({ id: objectId, transform }),
    release: z.object({ id: objectId, transform, velocity: upTo(maxSpeed), spin: upTo(MAX_SPIN) }),
    letGo: z.object({ transform: transform.optional(), snap: z.boolean().default(true) }),
  };
}

/** Reads what a client sent. A refusal names the first field that is wrong. */
export function readMessage<Schema extends z.ZodType>(
  schema: Schema,
  data: unknown,
): { read: z.output<Schema> } | Refusal {
  const parsed = schema.safeParse(data ?? {});
  if (parsed.success) return { read: parsed.data };
  const [issue] = parsed.error.issues;
  return refuse("bad-args", `${issue?.path.join(".") || "The message"}: ${issue?.message}.`);
}
