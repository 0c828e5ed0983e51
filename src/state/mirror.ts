import { OPERATION } from "@colyseus/schema";
import { typeIdOf } from "./handshake.ts";
import { Patch } from "./patch.ts";
import type { Fields } from "./plain.ts";
import { type FieldType, type Shape, shapeFor } from "./shape.ts";

const { ADD, REPLACE, DELETE } = OPERATION;

/** An object or a collection that a client holds. Each slot has a value or another node. */
interface Node {
  ref: number;
  slots: unknown[];
  /** For a map, in place of `slots`: the number that the client knows each key by, and its slot. */
  entries: Map<string, { index: number; slot: unknown }> | undefined;
  /** For an item of a union: its class. */
  shape?: Shape;
}

const patch = new Patch();

/**
 * Our record of what one client's decoder holds. Given the next view, it writes the Schema
 * operations that bring the client there.
 *
 * It never sees more than that client's views, so no byte that it writes can depend on a secret.
 * Arrays are compared by position: a reference id follows a place, never a card.
 *
 * The bytes that it returns are overwritten by the next call on any mirror.
 */
export class Mirror {
  private readonly shape: Shape;
  private readonly root: Node = { ref: 0, slots: [], entries: undefined };
  /** Numbers are never used twice, so a client that missed patches cannot mistake one. */
  private lastNumber = 0;
  private whole = false;

  constructor(shape: Shape) {
    this.shape = shape;
  }

  /** The changes since the last view. Empty if there are none. */
  changes(view: Fields): Uint8Array {
    return this.write(view, false);
  }

  /** All of a view, for a client that is new or has missed patches. */
  full(view: Fields): Uint8Array {
    return this.write(view, true);
  }

  /**
   * Changes only the values that `part` names, in objects and maps, and looks at nothing else. It
   * adds nothing that the client does not hold already, so it cannot show a hidden field.
   */
  amend(part: Fields): Uint8Array {
    patch.begin();
    this.amendObject(this.root, this.shape, part);
    return patch.written();
  }

  private amendObject({ ref, slots }: Node, shape: Shape, part: Fields): void {
    for (const [index, { name, type }] of shape.fields.entries()) {
      const [slot, value] = [slots[index], part[name]];
      if (slot === undefined || value === undefined || slot === value) continue;
      if (type.kind === "value") {
        patch.operation(ref, ADD | index);
        slots[index] = this.fill(type, slot, value, true);
      } else {
        this.amendNode(slot as Node, type, value as Fields);
      }
    }
  }

  private amendNode(node: Node, type: FieldType, part: Fields): void {
    if (type.kind === "map" && type.of.kind !== "value") {
      for (const key in part) {
        const slot = node.entries?.get(key)?.slot;
        if (slot) this.amendNode(slot as Node, type.of, part[key] as Fields);
      }
      return;
    }
    const shape = type.kind === "object" ? type : node.shape;
    if (!shape) throw new TypeError("Only objects, and maps of them, can be amended");
    this.amendObject(node, shape, part);
  }

  private write(view: Fields, whole: boolean): Uint8Array {
    this.whole = whole;
    patch.begin();
    this.object(this.root, this.shape, view);
    return patch.written();
  }

  /** Whether a slot needs an operation of its own, rather than only a look inside it. */
  private differs(type: FieldType, slot: unknown, value: unknown): boolean {
    return this.whole || slot === undefined || (type.kind === "value" && slot !== value);
  }

  /** Finishes an operation that was `begun`, and descends. Returns the slot's new content. */
  private fill(type: FieldType, slot: unknown, value: unknown, begun: boolean): unknown {
    if (type.kind === "value") {
      if (begun) patch.value(type.primitive, value);
      return value;
    }
    const node = (slot as Node) ?? { ref: ++this.lastNumber, slots: [], entries: undefined };
    if (begun) patch.value("number", node.ref);
    if (type.kind === "object") this.object(node, type, value as Fields);
    else if (type.kind === "array") this.array(node, type.of, value as unknown[]);
    else if (type.kind === "union") this.member(node, shapeFor(type, value), value, begun);
    else this.map(node, type.of, value as Fields);
    return node;
  }

  private member(node: Node, shape: Shape, view: unknown, begun: boolean): void {
    if (begun) patch.typeId(typeIdOf(this.shape, shape));
    node.shape = shape;
    this.object(node, shape, view as Fields);
  }

  private object({ ref, slots }: Node, shape: Shape, view: Fields): void {
    let index = 0;
    for (const { name, type } of shape.fields) {
      const value = view[name];
      if (value === undefined) {
        // A client that comes back keeps any field that the full state does not mention.
        if (this.whole || slots[index] !== undefined) patch.operation(ref, DELETE | index);
        slots[index] = undefined;
      } else {
        const begun = this.differs(type, slots[index], value);
        if (begun) patch.operation(ref, ADD | index);
        slots[index] = this.fill(type, slots[index], value, begun);
      }
      index++;
    }
  }

  private array({ ref, slots }: Node, type: FieldType, items: unknown[]): void {
    for (let index = 0; index < items.length; index++) {
      const begun = this.differs(type, slots[index], items[index]);
      if (begun) {
        patch.operation(ref, this.whole || index >= slots.length ? ADD : REPLACE);
        patch.value("number", index);
      }
      slots[index] = this.fill(type, slots[index], items[index], begun);
    }
    while (slots.length > items.length) {
      slots.pop();
      this.remove(ref, slots.length);
    }
  }

  private map(node: Node, type: FieldType, items: Fields): void {
    node.entries ??= new Map();
    for (const [key, { index, slot }] of node.entries) {
      // An item cannot change its class on a client, so it goes and another comes.
      const stays =
        Object.hasOwn(items, key) &&
        (type.kind !== "union" || (slot as Node).shape === shapeFor(type, items[key]));
      if (stays) continue;
      node.entries.delete(key);
      this.remove(node.ref, index);
    }
    for (const key in items) {
      const entry = node.entries.get(key) ?? { index: ++this.lastNumber, slot: undefined };
      const added = this.whole || entry.slot === undefined;
      const begun = this.differs(type, entry.slot, items[key]);
      if (begun) {
        patch.operation(node.ref, added ? ADD : REPLACE);
        patch.value("number", entry.index);
      }
      if (added) {
        patch.value("string", key);
        node.entries.set(key, entry);
      }
      entry.slot = this.fill(type, entry.slot, items[key], begun);
    }
  }

  private remove(ref: number, index: number): void {
    // After a full state the client itself drops the items that were not mentioned.
    if (this.whole) return;
    patch.operation(ref, DELETE);
    patch.value("number", index);
  }
}
