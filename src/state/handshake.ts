import { type DefinitionType, Encoder, Reflection, Schema, type } from "@colyseus/schema";
import { type FieldType, type Shape, shapesIn } from "./shape.ts";

const handshakes = new WeakMap<Shape, Uint8Array>();

/**
 * The description of a state's classes from which a stock client builds its decoder.
 *
 * It is made from flat copies of the classes. From the classes themselves, Schema would follow
 * `GameState` and `Seat` to every game in the process, and describe them all to each client.
 */
export function handshakeOf(root: Shape): Uint8Array {
  const known = handshakes.get(root);
  if (known) return known;
  const copies = new Map(shapesIn(root).map((shape) => [shape, class extends Schema {}]));
  const declare = (field: FieldType): unknown => {
    if (field.kind === "value") return field.primitive;
    return field.kind === "object" ? copies.get(field) : { [field.kind]: declare(field.of) };
  };
  for (const [shape, Copy] of copies) {
    for (const field of shape.fields) {
      type(declare(field.type) as DefinitionType)(Copy.prototype, field.name);
    }
  }
  const Root = copies.get(root) as new () => Schema;
  const bytes = Uint8Array.from(Reflection.encode(new Encoder(new Root())));
  handshakes.set(root, bytes);
  return bytes;
}
