import { type Decoder, Reflection } from "@colyseus/schema";
import { Match } from "../../engine/match.ts";
import type { Viewer } from "../../state/classes.ts";
import { handshakeOf } from "../../state/handshake.ts";
import { Mirror } from "../../state/mirror.ts";
import type { Fields } from "../../state/plain.ts";
import { type FieldType, shapeFor } from "../../state/shape.ts";
import { type Difference, difference, throughJson } from "./difference.ts";
import { type Check, type Frame, firstIn, nameOf } from "./trace.ts";

const MAX_SAMPLES = 40;

const mismatch = (copy: string, found: Difference | undefined) =>
  found && {
    message: `${found.path} is ${found.one} in the live match, and ${found.other} ${copy}`,
    path: found.path,
  };

function stepOn(match: Match, { entry, after, step }: Frame): Difference | undefined {
  const stored = throughJson(entry);
  const repeated = match.apply(stored.input, stored);
  return difference(after, match.position) ?? difference(step, repeated);
}

/** The stored inputs make the same match. */
export const replay: Check = (trace) => {
  const match = new Match(trace.game, throughJson(trace.origin), undefined, { traced: true });
  return firstIn("replay", trace.frames, (frame) => mismatch("in a replay", stepOn(match, frame)));
};

/** A position that was stored and loaded plays on as the live one does. */
export const snapshot: Check = (trace) =>
  firstIn("snapshot", trace.sample(MAX_SAMPLES), (frame) =>
    mismatch("after loading a snapshot", stepOn(trace.at(throughJson(frame.before)), frame)),
  );

/** Where a codec does not give back what it was given. */
function codecLoss(type: FieldType, value: unknown, path: string): Difference | undefined {
  if (type.kind === "value" || value === undefined || value === null) return undefined;
  if (type.kind === "union") return codecLoss(shapeFor(type, value), value, path);
  for (const [key, held] of Object.entries(value as Fields)) {
    const field = type.kind === "object" ? type.fields.find(({ name }) => name === key) : undefined;
    const inner = type.kind === "object" ? field?.type : type.of;
    if (!inner || held === undefined || held === null) continue;
    const deeper = type.kind === "array" ? `${path}[${key}]` : `${path}.${key}`;
    const found = field?.codec
      ? difference(held, field.codec.decode(field.codec.encode(held)), deeper)
      : codecLoss(inner, held, deeper);
    if (found) return found;
  }
  return undefined;
}

/** A stock client that decodes the patches ends up with its view, whether it joins early or late. */
export const client: Check = (trace) => {
  const { shape } = trace.game.spec;
  const match = trace.at();
  const join = (viewer: Viewer) => {
    const decoder: Decoder = Reflection.decode(handshakeOf(shape));
    const mirror = new Mirror(shape);
    decoder.decode(mirror.full(match.sentView(viewer)));
    return { viewer, mirror, decoder };
  };
  const clients = [join(null), join(trace.chance("client").int(trace.match.state.seats.length))];
  const sampled = new Set(trace.sample(MAX_SAMPLES));
  return firstIn("client", trace.frames, (frame) => {
    match.position = frame.after;
    const late = frame === trace.frames.at(-1) ? [join(0)] : [];
    for (const { viewer, mirror, decoder } of [...clients, ...late]) {
      const view = match.sentView(viewer);
      const patch = mirror.changes(view);
      if (patch.length > 0) decoder.decode(patch);
      if (!sampled.has(frame)) continue;
      const decoded = difference(view, decoder.state.toJSON(), "view");
      const found = mismatch(`in the client of ${nameOf(viewer)}`, decoded);
      if (found) return { ...found, viewer };
    }
    if (!sampled.has(frame)) return undefined;
    return mismatch("once its codec has decoded it", codecLoss(shape, match.state, "state"));
  });
};
