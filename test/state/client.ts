import { Reflection } from "@colyseus/schema";
import { handshakeOf } from "../../src/state/handshake.ts";
import { Mirror } from "../../src/state/mirror.ts";

/** Schema's stock decoder at one end, and our mirror of it at the other. */
export function connect(shape) {
  const decoder = Reflection.decode(handshakeOf(shape));
  const mirror = new Mirror(shape);
  return {
    decoder,
    mirror,
    state: decoder.state,
    patch: (view) => decoder.decode(mirror.changes(view).slice()),
    /** Sends the full state, and reads it as the SDK does. */
    join(view) {
      const bytes = mirror.full(view).slice();
      if (decoder.root.refs.size > 1) decoder.decodeResync(bytes);
      else decoder.decode(bytes);
    },
  };
}
