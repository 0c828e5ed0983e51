import { type DefinitionType, Encoder, Reflection, Schema, type } from "@colyseus/schema";
import { cached } from "./cached.ts";
import { type FieldType, membersIn, type Shape, shapesIn } from "./shape.ts";

/**
 * The description of a state's classes from which a stock client builds its decoder.
 *
 * It is made from copies that do not inherit from `GameState` or `Seat`. Schema describes every
 * subclass of a class, so the originals would send each client every game in the process.
 */
export const handshakeOf = (root: Shape): Uint8Array => cachedHandshake(root).bytes;

/** The type id that the handshake of `root` gives to one of its classes. */
export const typeIdOf = (root: Shape, shape: Shape): number =>
  cachedHandshake(root).typeIds.get(shape) as number;

const cachedHandshake = cached((root: Shape) => {
  const shapes = shapesIn(root);
  const members = membersIn(shapes);
  // Schema lets a map hold several classes only if they extend the one that it is declared with.
  class Member extends Schema {}
  const copies = new Map(
    shapes.map((shape) => [shape, class extends (members.has(shape) ? Member : Schema) {}]),
  );
  const declare = (field: FieldType): unknown => {
    if (field.kind === "value") return field.primitive;
    if (field.kind === "union") return Member;
    return field.kind === "object" ? copies.get(field) : { [field.kind]: declare(field.of) };
  };
  for (const [shape, Copy] of copies) {
    for (const field of shape.fields) {
      type(declare(field.type) as DefinitionType)(Copy.prototype, field.name);
    }
  }
  const Root = copies.get(root) as new () => Schema;
  const encoder = new Encoder(new Root());
  return {
    bytes: Uint8Array.from(Reflection.encode(encoder)),
    typeIds: new Map([...copies].map(([shape, Copy]) => [shape, encoder.context.getTypeId(Copy)])),
  };
});
